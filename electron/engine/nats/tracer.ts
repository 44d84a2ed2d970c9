import type { Message } from '../../../shared/message/message';
import { FailureError, failureOf, type Failure } from '../../../shared/run/failure';
import type { Expectation } from './open-requests';
import { jsonObjectOf } from './reply';
import { canTrace, tooOldToTrace, Trace, traceDenied, type Route } from './trace';

/** What a tracer needs of its connection. */
interface TraceChannel {
  readonly version: string;
  readonly inboxPrefix: string;
  /** Where the replies to the next message will arrive. */
  nextReplySubject(): string;
  exchange(message: Message, expectation: Expectation): Promise<void>;
}

/** Sends the traces of one connection, since only that connection's server is known to understand them. */
export class Tracer {
  /** Why no trace may be sent. */
  private obstacle: Failure | undefined;

  constructor(private readonly channel: TraceChannel) {
    this.obstacle = canTrace(channel.version) ? undefined : tooOldToTrace(channel.version);
  }

  async trace(subject: string, timeoutMs: number): Promise<Route> {
    if (this.obstacle) throw new FailureError(this.obstacle);
    const trace = new Trace();
    // The server sends its reports here in this user's name, so the user must be allowed to publish to it.
    const reportsTo = this.channel.nextReplySubject();
    const headers = [
      ['Nats-Trace-Dest', reportsTo],
      ['Nats-Trace-Only', 'true'],
    ] as const;
    try {
      await this.channel.exchange(
        { subject, id: null, headers, data: new Uint8Array() },
        { subject: reportsTo, timeoutMs, take: ({ data }) => trace.add(jsonObjectOf(data)) },
      );
    } catch (error) {
      if (failureOf(error).code !== 'api-denied') throw error;
      this.obstacle = traceDenied(this.channel.inboxPrefix);
      throw new FailureError(this.obstacle);
    }
    return trace.route();
  }
}
