import type { ConfigValue } from '../hocon/value';
import type { Value } from '../schema/row';
import type { momentParts, numberKinds } from './catalogue/fake-source';

export type NumberKind = (typeof numberKinds)[number];

export type MomentPart = keyof typeof momentParts;

/** What a column holds in place of a random value. */
export type ColumnRule =
  | { readonly kind: 'default'; readonly value: ConfigValue }
  | { readonly kind: 'fixed'; readonly value: Value }
  | { readonly kind: 'counter'; readonly start: bigint }
  | { readonly kind: 'letters'; readonly length: number };

/** How a `FakeSource` without `rows` makes its values. */
export interface Generator {
  readonly stringLength: number;
  readonly bytesLength: number;
  readonly arraySize: number;
  readonly mapSize: number;
  /** The greatest is excluded. */
  readonly ranges: ReadonlyMap<NumberKind, readonly [least: number | bigint, greatest: number | bigint]>;
  /** By type or by part of a date or time; never empty. */
  readonly templates: ReadonlyMap<NumberKind | 'string' | MomentPart, readonly Value[]>;
  /** By field name. */
  readonly columns: ReadonlyMap<string, ColumnRule>;
}
