import type { Block } from '../options/block';
import type { ConfigObject } from '../hocon/value';
import type { Option } from '../options/option';
import type { Field } from '../schema/data-type';
import type { Row } from '../schema/row';
import type { SourceTable } from '../schema/source-table';
import type { Diagnostic } from '../text/diagnostic';

export interface RunIdentity {
  /** What `{{run}}` gives. */
  readonly runId: string;
  /** When the run began. */
  readonly clock: Date;
}

/** Where a row stands in a run. Functions such as NOW and UUID follow from it, so a resume gives the same values. */
export interface RowOccasion extends RunIdentity {
  /** Counts the rows that a sink's sources have given, repeats included. */
  serial: number;
  /** How many random values have been drawn for this row. */
  draws: number;
}

/** A transform throws this to fail one row. The message is a sentence. */
export class RowError extends Error {}

/** What a transform does to the rows of one table. It keeps nothing from one row to the next. */
export interface Step {
  /** The schema of the rows that it gives. */
  readonly fields: readonly Field[];
  /** The names of the fields that it adds, renames or computes. */
  readonly changed: readonly string[];
  /** For each changed field that is only another name for an input field, or the UTF-8 of its text: that field. */
  readonly copies?: ReadonlyMap<string, string>;
  /** Gives no row to drop this one, and several to multiply it. */
  apply(row: Row, occasion: RowOccasion): readonly Row[];
  /** Present if it may drop or multiply rows. It says why `apply` gave nothing for a row. */
  whyDropped?(row: Row, occasion: RowOccasion): string;
  /** It runs a regular expression that the job gives, which might never end. */
  readonly usesPatterns?: boolean;
  /** What will fail every row that reaches it. Such errors do not keep the job from starting. */
  readonly faults?: readonly Diagnostic[];
}

export interface Transform extends Step {
  /** The name of its plugin. */
  readonly name: string;
  readonly block: ConfigObject;
  readonly inputFields: readonly Field[];
}

export interface TransformInput {
  readonly fields: readonly Field[];
  readonly table: SourceTable;
}

/** One of SeaTunnel's transforms. */
export interface TransformPlugin {
  readonly name: string;
  readonly meaning: string;
  /** Its own options, without those that every transform has. */
  readonly options: readonly Option[];
  /** Gives undefined after reporting an error to the block's findings. */
  read(block: Block, input: TransformInput): Step | undefined;
  /** Reports what is wrong whatever the input is. It is called in place of `read` while the input's schema is unknown. */
  checkAlone?(block: Block): void;
}

/** Runs some work, and gives undefined if it had to be cut off. Only code with access to Node can do that. */
export type WithinTime = <Result>(milliseconds: number, work: () => Result) => Result | undefined;
