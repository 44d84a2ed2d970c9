/** What SeaTunnel knows of a source's table. It fills `${table_name}` and its kin in a sink's options. */
export interface SourceTable {
  readonly database?: string;
  readonly schema?: string;
  readonly name: string;
  readonly primaryKey: readonly string[];
  readonly uniqueKey: readonly string[];
}

/** Such as `shop.orders`. */
export const tablePathOf = ({ database, schema, name }: SourceTable): string =>
  [database, schema, name].filter(Boolean).join('.');
