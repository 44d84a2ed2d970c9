import type { Totals } from './ack';
import type { Failure } from './failure';
import type { ServerFacts } from './target';

export interface Latency {
  readonly p50: number;
  readonly p95: number;
  readonly p99: number;
}

export interface OrderReport {
  readonly keysOutOfOrder: number;
  /** For the first few such keys: the row that was stored at `seq`, ahead of an earlier row at `afterSeq`. */
  readonly examples: readonly {
    readonly key: string;
    readonly sink: string;
    readonly row: number;
    readonly stream: string;
    readonly seq: number;
    readonly afterSeq: number;
  }[];
}

export interface DrillCounts {
  readonly droppedAcks: number;
  readonly storedTwice: number;
}

export interface DrillReport extends DrillCounts {
  /** For each sink that lost an ack. */
  readonly sinks: Readonly<Record<string, DrillCounts>>;
}

export interface RunProgress {
  readonly id: string;
  readonly state: 'connecting' | 'publishing' | 'paused' | 'reconnecting' | 'stopping' | 'ended';
  readonly totals: Totals;
  /** Undefined while the source's length is not known. */
  readonly totalRows?: number;
  readonly elapsedMs: number;
  /** In a resumed run: the rows among the totals that were settled before, and so not within `elapsedMs`. */
  readonly keptRows?: number;
  /** In a resume or a resend, from its start: how many rows may be stored twice by going on, as a sentence. */
  readonly resendWarning?: string;
  /** A sentence for each stream that could not be checked to still hold the rows that it acked. */
  readonly unchecked?: readonly string[];
  /** How many of the stored rows an unconfirmed attempt may have stored too. Absent when none. */
  readonly mayBeStoredTwice?: number;
  /** In milliseconds, over the whole run so far. */
  readonly latency?: Latency;
  readonly server?: ServerFacts;
  /** Present once a row with an ordering key is stored. */
  readonly order?: OrderReport;
  /** Present when the lost-ack drill is on. */
  readonly drill?: DrillReport;
  /** The run halted with rows still unread, which the totals leave out. */
  readonly hasUnreadRows?: true;
  /** Set once the run has ended. `unreachable` means that no row was tried. */
  readonly ending?: 'finished' | 'stopped' | 'bad-row' | 'broken' | 'unreachable';
  /** What ended the run early. */
  readonly failure?: Failure;
}
