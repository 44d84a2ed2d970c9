import type { BadRow, Row } from '../../../shared/schema/row';

/** The rows of one source. */
export interface RowReader {
  /** Undefined when it is not known without reading them all. */
  readonly total?: number;
  /** The files that it reads. A run is resumed only if they have not changed. */
  readonly files?: readonly string[];
  /** Starts from the first row each time, and gives the same rows each time. */
  batches(): AsyncIterable<readonly (Row | BadRow)[]> | Iterable<readonly (Row | BadRow)[]>;
}

/** What a run fixes, so that its rows can be made again. */
export interface RowContext {
  /** Gives `CURRENT_DATE` and its kin, and the year of a generated date. */
  readonly clock: Date;
  readonly seed: number;
}

/** Few enough that making a batch never holds up the event loop. */
export const batchSize = 256;
