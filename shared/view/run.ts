import type { Ack, FirstUse } from '../run/ack';
import type { RunProgress } from '../run/progress';
import type { SinkRow } from './job';

export type Publication =
  | { readonly kind: 'all' }
  | { readonly kind: 'rows'; readonly sink: string; readonly rows: readonly number[] }
  /** Steps that follow one another are shown as one run. */
  | ({ readonly kind: 'step' } & SinkRow);

export interface RunView {
  readonly kind: Publication['kind'];
  readonly progress: RunProgress;
  readonly severalSinks: boolean;
  /** The sandbox made a stream to fit the job, so the run says nothing about a real binding. */
  readonly automaticStream: boolean;
  /** JSON mode sent rows that an earlier run had stored already. */
  readonly replayedWithoutIds: boolean;
}

export interface AckPage {
  /** How many acks pass the filter. */
  readonly total: number;
  readonly offset: number;
  readonly acks: readonly Ack[];
}

export interface DuplicateOrigin extends FirstUse {
  readonly earlierRun: boolean;
}
