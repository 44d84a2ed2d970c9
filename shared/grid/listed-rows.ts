import { InlineTable } from '../edit/table';
import { membersOf, valueAt } from '../hocon/lookup';
import { plainOf } from '../hocon/write/plain';
import { type ConfigValue } from '../hocon/value';
import { checkRows } from '../job/check/check-rows';
import type { Source } from '../job/job';
import type { LoadedJob, LoadedSeaTunnelJob } from '../job/read/load';
import { maskMessage } from '../job/secrets/secrets';
import type { DataType } from '../schema/data-type';
import { fieldValue } from '../schema/read-value';
import { isError, type Diagnostic } from '../text/diagnostic';
import type { Range } from '../text/range';
import type { Flaw, GridCell, GridColumn, GridRow } from '../view/grid';
import { maskedCell } from './masked-cell';
import { refusalOf } from './refusal';

const encloses = (outer: Range, inner: Range): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

function flawOf(found: readonly Diagnostic[]): Flaw | undefined {
  const worst = found.find(isError) ?? found[0];
  const message = worst?.message.replace(/^Row \d+: (?:in field "[^"]*", )?/, '') ?? '';
  return worst && { severity: worst.severity, message };
}

/** A column with a bad type keeps its place, since rows give their values by position. */
export function gridColumns({ diagnostics }: LoadedJob, source: Source): GridColumn[] {
  const { names, columns } = new InlineTable(source);
  if (source.hasWholeSchema || !columns) return [...source.fields];
  return names.map((name, at) => {
    const written = membersOf(columns)[at];
    const flaw = flawOf(diagnostics.filter((found) => written && encloses(written, found)));
    return source.fields.find((field) => field.name === name) ?? { name, flaw };
  });
}

function firstBroughtIn(value: ConfigValue): ConfigValue | undefined {
  return value.origin === 'literal' ? membersOf(value).map(firstBroughtIn).find(Boolean) : value;
}

/** One of the rows that a source lists, with every value as it is written. */
export function listedRow(
  loaded: LoadedSeaTunnelJob,
  source: Source,
  columns: readonly GridColumn[],
  item: ConfigValue,
): GridRow {
  const { tree, secrets } = loaded;
  const found = checkRows(loaded, { source, item });
  const placed = new Set<Diagnostic>();
  const values = valueAt(item, ['fields']);

  const cellOf = (value: ConfigValue | undefined, type?: DataType): GridCell => {
    if (!value) return { value: null };
    // Values that one substitution brought in share its range, which cannot tell them apart.
    const own = values && encloses(value, values) ? [] : found.filter((one) => encloses(value, one));
    for (const one of own) placed.add(one);
    const refusal = type && refusalOf(value, type);
    const flaw: Flaw | undefined = refusal
      ? { severity: 'error', message: maskMessage(refusal, secrets) }
      : flawOf(own);
    const outside = firstBroughtIn(value);
    if (!outside || outside.origin === 'literal') return { value: plainOf(value), flaw };
    const from = {
      origin: outside.origin,
      text: maskMessage(tree.text.slice(outside.start, outside.end), secrets),
    };
    return { ...maskedCell(plainOf(value), secrets), flaw, from };
  };

  const kind = cellOf(valueAt(item, ['kind']));
  const cells = columns.map(({ name, type }, at) => cellOf(values && fieldValue(values, name, at), type));
  return { kind, cells, flaw: flawOf(found.filter((one) => !placed.has(one))) };
}
