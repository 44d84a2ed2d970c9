import { isDeepStrictEqual } from 'node:util';
import type { SandboxLayout } from '../../../shared/job/bench';
import { FailureError } from '../../../shared/run/failure';
import { type Sandbox, startSandbox } from '../../sandbox/sandbox';
import { notify } from '../ipc/broadcast';
import { jobClosed } from '../threads/per-job';

/** One job's sandbox, which starts on first use. Starting, parking and stopping take turns. */
export class JobSandbox {
  private sandbox: Sandbox | undefined;
  private layout: SandboxLayout | undefined;
  private isClosed = false;
  private lastTurn: Promise<unknown> = Promise.resolve();

  get wasStarted(): boolean {
    return this.sandbox !== undefined;
  }

  runsOtherThan(layout: SandboxLayout | undefined): boolean {
    return this.wasStarted && !isDeepStrictEqual(layout, this.layout);
  }

  /** With `wanted`, a sandbox of another layout gives way to a new one. */
  running(wanted?: { readonly layout?: SandboxLayout }): Promise<Sandbox> {
    return this.inTurn(async () => {
      if (this.isClosed) throw new FailureError(jobClosed);
      if (wanted && !isDeepStrictEqual(wanted.layout, this.layout)) {
        await this.sandbox?.stop();
        this.sandbox = undefined;
        this.layout = wanted.layout;
      }

      this.sandbox ??= await startSandbox((message) => notify({ tone: 'info', message }), this.layout);
      await this.sandbox.wake();
      return this.sandbox;
    });
  }

  bringNodesBack(): Promise<void> {
    return this.inTurn(async () => this.sandbox?.wake(true));
  }

  park(): Promise<void> {
    return this.inTurn(async () => this.sandbox?.park());
  }

  /** Ends the server and removes its messages. The next use starts a new one. */
  discard(): Promise<void> {
    return this.inTurn(async () => {
      await this.sandbox?.stop();
      this.sandbox = undefined;
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.discard();
  }

  private inTurn<Result>(act: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(act);
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
