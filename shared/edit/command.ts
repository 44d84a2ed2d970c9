import type { PlainEntry, PlainValue } from '../hocon/write/plain';
import type { MessagePart } from '../pipeline/output';
import type { DataType, Field } from '../schema/data-type';
import type { RowKind } from '../schema/row';

// Sources and sinks go by their `name` in the job, columns by their name, and rows by their index from 0.

export interface Cell {
  readonly row: number;
  readonly column: string;
  readonly value: PlainValue;
}

export interface NewRow {
  readonly kind: RowKind;
  /** In the order of the columns. Those left out are null. */
  readonly values: readonly PlainValue[];
}

export type RowCommand = { readonly source: string } & (
  | /** Cells past the last row add rows, as a paste does. */
    {
      readonly type: 'set-cells';
      readonly cells: readonly Cell[];
      readonly kinds?: readonly { readonly row: number; readonly kind: RowKind }[];
    }
  | { readonly type: 'add-rows'; readonly at: number; readonly rows: readonly NewRow[] }
  /** The copies go after the last of the rows. */
  | { readonly type: 'duplicate-rows'; readonly rows: readonly number[] }
  | { readonly type: 'delete-rows'; readonly rows: readonly number[] }
  /** `to` is the index that the first of the rows has afterwards. */
  | { readonly type: 'move-rows'; readonly rows: readonly number[]; readonly to: number }
  | { readonly type: 'set-row-kind'; readonly rows: readonly number[]; readonly kind: RowKind }
);

export type ColumnCommand = { readonly source: string } & (
  | { readonly type: 'add-column'; readonly at: number; readonly column: string; readonly dataType: DataType }
  /** With `dataType` it retypes the column in the same step. */
  | {
      readonly type: 'rename-column';
      readonly column: string;
      readonly to: string;
      readonly dataType?: DataType;
    }
  | { readonly type: 'retype-column'; readonly column: string; readonly dataType: DataType }
  /** `to` is the index that the column has afterwards. */
  | { readonly type: 'move-column'; readonly column: string; readonly to: number }
  | { readonly type: 'delete-column'; readonly column: string }
  /** Without `rows`, the source's list of rows is removed. */
  | { readonly type: 'replace-table'; readonly fields: readonly Field[]; readonly rows?: readonly NewRow[] }
);

/** Leaving out `value` or `field` removes the key. */
export type SettingCommand =
  | {
      readonly type: 'set-sink-option';
      readonly sink: string;
      readonly option: string;
      readonly value?: PlainValue;
    }
  | {
      readonly type: 'set-mapping';
      readonly sink: string;
      readonly part: MessagePart;
      readonly field?: string;
    }
  /** Feeds a part from a column whose type does not fit it, by adding a field of the right type. Headers add up. */
  | {
      readonly type: 'map-converted';
      readonly sink: string;
      readonly part: MessagePart;
      readonly column: string;
    }
  /** `path` starts below `bench`. */
  | { readonly type: 'set-bench'; readonly path: readonly string[]; readonly value?: PlainValue }
  /** Adds whichever of a `FakeSource` and a `NatsJetStream` sink the job lacks. */
  | {
      readonly type: 'create-job';
      readonly fields: readonly Field[];
      readonly rows?: readonly NewRow[];
      readonly sinkOptions: readonly PlainEntry[];
    };

/** A change to a job, as plain data. */
export type JobCommand = (RowCommand | ColumnCommand | SettingCommand) & {
  /** Allows writing over a value that comes from a substitution, a variable or the environment. */
  readonly overwrite?: boolean;
};
