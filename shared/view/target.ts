import type { Failure } from '../run/failure';
import type { ServerFacts } from '../run/target';

export const sandboxTarget = 'sandbox';
export const jobTarget = 'job';

export interface TargetOption {
  readonly id: string;
  readonly label: string;
  readonly detail: string;
}

export type Health =
  | { readonly state: 'idle' | 'connecting' }
  | { readonly state: 'connected'; readonly server: ServerFacts; readonly rttMs: number }
  | { readonly state: 'failed'; readonly failure: Failure };

export interface TestResult {
  readonly server: ServerFacts;
  readonly rttMs: number;
  /** The login worked, but JetStream did not answer it. */
  readonly jetStreamFailure?: Failure;
}

export interface TargetView {
  readonly options: readonly TargetOption[];
  readonly chosen: string;
  readonly health: Health;
  /** On the job's own url: its sinks' servers, and the one that `health` and the Streams tab are about. */
  readonly servers?: { readonly urls: readonly string[]; readonly watched: string };
}
