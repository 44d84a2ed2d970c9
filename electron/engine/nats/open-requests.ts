import { FailureError, type Failure } from '../../../shared/run/failure';
import { requestDenied } from './api-failure';
import type { Reply } from './reply';

export interface Expectation {
  /** The request fails when the server denies a publish to this. */
  readonly subject: string;
  readonly timeoutMs: number;
  /** Gets each reply, and returns whether it was the last. */
  take(reply: Reply): boolean;
}

interface OpenRequest extends Expectation {
  end(failure?: Failure): void;
}

/** The requests of one connection that still wait for a reply, by ticket. */
export class OpenRequests {
  private readonly byTicket = new Map<number, OpenRequest>();

  /** Resolves after the last reply, or when the time is up. Rejects with a `FailureError`. */
  wait(ticket: number, expectation: Expectation): Promise<void> {
    return new Promise((resolve, reject) => {
      const end = (failure?: Failure): void => {
        clearTimeout(timer);
        this.byTicket.delete(ticket);
        if (failure) reject(new FailureError(failure));
        else resolve();
      };
      const timer = setTimeout(end, expectation.timeoutMs);
      this.byTicket.set(ticket, { ...expectation, end });
    });
  }

  /** Returns whether a request was waiting for it. */
  deliver(ticket: number, reply: Reply): boolean {
    const request = this.byTicket.get(ticket);
    if (request?.take(reply)) request.end();
    return request !== undefined;
  }

  deny(subject: string): void {
    for (const request of this.byTicket.values()) {
      if (request.subject === subject) request.end(requestDenied(subject));
    }
  }

  failAll(failure: Failure): void {
    for (const request of this.byTicket.values()) request.end(failure);
  }
}
