import type { ConfigObject } from '../../hocon/value';
import { mapEntries, mapStrings } from '../../hocon/map-config';
import type { TransformInput } from '../../pipeline/transform';
import { tablePathOf } from '../../schema/source-table';

function placeholdersOf({ table, fields }: TransformInput): Map<string, string | undefined> {
  const path = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('.');
  return new Map([
    ['table_name', table.name],
    ['database_name', table.database],
    ['schema_name', table.schema],
    ['table_full_name', tablePathOf(table)],
    ['schema_full_name', path(table.database, table.schema)],
    ['primary_key', table.primaryKey.join(',')],
    ['unique_key', table.uniqueKey.join(',')],
    ['field_names', fields.map(({ name }) => name).join(',')],
  ]);
}

/** Fills `${table_name}` and its kin from the upstream table. One with no value stays as written. */
export function fillPlaceholders(sink: ConfigObject, upstream: TransformInput): ConfigObject {
  let placeholders: ReturnType<typeof placeholdersOf> | undefined;
  const fill = (written: string, name: string): string => {
    placeholders ??= placeholdersOf(upstream);
    return placeholders.get(name) || written;
  };
  return mapEntries(sink, (option) =>
    mapStrings(option, (text) => {
      const value = text.value.replace(/\$\{(\w+)\}/g, fill);
      return value === text.value ? text : { ...text, value, origin: 'variable' };
    }),
  );
}
