import type { ConfigValue } from '../hocon/value';
import type { DataType, Field } from './data-type';
import { BadValue, describeValue, readFields } from './read-value';
import { type Row, rowKinds } from './row';

/** Why a listed row cannot be read, and where. */
export interface RowFault {
  readonly code: 'bad-row' | 'bad-row-kind' | 'bad-value';
  readonly reason: string;
  readonly at: ConfigValue;
  /** The type that refused the value. */
  readonly refusedBy?: DataType['kind'];
}

/** Reads one `{ kind, fields }` of a FakeSource's `rows`. */
export function readRow(item: ConfigValue, fields: readonly Field[], clock: Date): Row | RowFault {
  const shape = 'write it as { kind = INSERT, fields = [...] }';
  if (item.kind !== 'object') return { code: 'bad-row', reason: `it is not an object; ${shape}`, at: item };
  const written = item.entries.get('kind')?.value;
  if (!written) return { code: 'bad-row-kind', reason: `it has no kind; ${shape}`, at: item };
  const kind = rowKinds.find((name) => written.kind === 'string' && written.value === name);
  if (!kind) {
    const reason = `kind is ${describeValue(written)}, but must be one of ${rowKinds.join(', ')}`;
    return { code: 'bad-row-kind', reason, at: written };
  }
  const values = item.entries.get('fields')?.value;
  if (!values || values.kind === 'null')
    return { code: 'bad-row', reason: `it has no fields; ${shape}`, at: item };
  try {
    return { kind, values: readFields(values, fields, clock) };
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    return {
      code: 'bad-value',
      reason: `in field "${error.path.join('.')}", ${error.message}`,
      at: error.value,
      refusedBy: error.refusedBy,
    };
  }
}
