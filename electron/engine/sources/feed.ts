import type { Outgoing } from '../../../shared/message/message';
import type { Ack } from '../../../shared/run/ack';
import type { Target } from '../../../shared/run/target';

/** The messages bound for one target. The publisher pulls a batch only when its window has room. */
export interface Feed {
  readonly sink: string;
  readonly target: Target;
  /** Undefined when it is not known without reading them all. */
  readonly totalRows?: number;
  /** The job's secrets, which are masked in its acks. Absent when the job has none. */
  readonly secrets?: readonly string[];
  /** Starts from the first row each time, and gives the same messages each time. */
  batches(signal?: AbortSignal): AsyncIterable<readonly Outgoing[]>;
  /** Its rows arrive as they happen and may never end. A halted run aborts `signal` and asks for no more. */
  readonly live?: boolean;
  /** Hears each row's outcome, with the object that it gave. Rows of one lane settle in order. It must not throw. */
  onSettled?(outgoing: Outgoing, ack: Ack): void;
}
