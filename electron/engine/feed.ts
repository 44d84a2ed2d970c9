import type { Outgoing } from '../../shared/message/message';
import type { Target } from '../../shared/run/target';

/** The messages bound for one target. The publisher pulls a batch only when its window has room. */
export interface Feed {
  readonly sink: string;
  readonly target: Target;
  /** Undefined when it is not known without reading them all. */
  readonly totalRows?: number;
  /** Starts from the first row each time, and gives the same messages each time. */
  batches(): AsyncIterable<readonly Outgoing[]>;
}
