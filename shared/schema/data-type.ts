export const scalarKinds = [
  'string',
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'bytes',
  'date',
  'time',
  'timestamp',
  'null',
] as const;

export type ScalarKind = (typeof scalarKinds)[number];

export type DataType =
  | { readonly kind: ScalarKind }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'array'; readonly element: DataType }
  | { readonly kind: 'map'; readonly key: DataType; readonly value: DataType }
  | { readonly kind: 'row'; readonly fields: readonly Field[] };

export interface Field {
  readonly name: string;
  readonly type: DataType;
}
