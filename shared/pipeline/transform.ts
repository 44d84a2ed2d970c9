import type { Field } from '../schema/data-type';
import type { BadRow, Row } from '../schema/row';

/** A step between a source and a sink. It keeps nothing from one row to the next. */
export interface Transform {
  /** The schema of the rows that it gives. */
  readonly fields: readonly Field[];
  /** Gives no row to drop this one, and several to multiply it. */
  apply(row: Row): readonly (Row | BadRow)[];
}
