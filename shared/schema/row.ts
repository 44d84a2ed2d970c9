import type { Failure } from '../run/failure';

export const rowKinds = ['INSERT', 'UPDATE_BEFORE', 'UPDATE_AFTER', 'DELETE'] as const;

export type RowKind = (typeof rowKinds)[number];

/**
 * A typed value, read together with its column's type. A `bigint` column holds a bigint and the other numbers a
 * number. A decimal holds Java's text for it, and dates and times the text that their JSON prints. Arrays and nested rows are lists, and a
 * map keeps its entries in the order they are sent.
 */
export type Value =
  null | string | boolean | number | bigint | Uint8Array | readonly Value[] | ReadonlyMap<Value, Value>;

export interface Row {
  readonly kind: RowKind;
  /** One value for each field of the schema, in its order. */
  readonly values: readonly Value[];
}

/** A field of a bad row: its value, or else the text that could not be read and the reason. */
export type ReadCell = { readonly value: Value } | { readonly text: string; readonly fault: string };

/** Stands in for a row that its source could not read, so that it fails when it is reached. */
export interface BadRow {
  /** The message follows "Row 3: ". */
  readonly failure: Failure;
  /** What the source held, for the dead letter. */
  readonly raw: string;
  /** Reads each field on its own, for showing the row. It is absent when the row cannot be split into fields. */
  readonly readCells?: () => readonly ReadCell[];
}
