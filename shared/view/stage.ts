import type { Field } from '../schema/data-type';
import type { GridRow } from './grid';

/** Asks for some lines of what one transform gives. Every row of the source has at least one line. */
export interface StageQuery {
  readonly sink: string;
  /** The place of the way among the sink's inputs. */
  readonly input: number;
  /** The place of the transform on that way, from 0. */
  readonly stage: number;
  readonly first: number;
  readonly count: number;
  /** The index of the source's row whose first line is wanted as `selectedLine`. */
  readonly selected: number;
}

export interface StageLine extends GridRow {
  /** The index of the source's row that it comes from. */
  readonly index: number;
  /** Its number among the sink's rows, if it reaches the sink as one row. */
  readonly sinkRow?: number;
  /** Why the row is gone at this stage. The cells then show the values that it had last. */
  readonly dropped?: string;
}

export interface StagePage {
  readonly fields: readonly Field[];
  /** The names of the fields that the transform adds, renames or computes. */
  readonly changed: readonly string[];
  /** The names of the fields of its input that it does not pass on. */
  readonly removed: readonly string[];
  /** How many lines have been counted so far. */
  readonly total: number;
  readonly first: number;
  readonly lines: readonly StageLine[];
  readonly selectedLine?: number;
}
