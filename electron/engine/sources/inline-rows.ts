import type { ConfigValue } from '../../../shared/hocon/value';
import type { InlineRows } from '../../../shared/job/job';
import type { Field } from '../../../shared/schema/data-type';
import { readRow } from '../../../shared/schema/read-row';
import { textOf } from '../../../shared/schema/read-value';
import type { BadRow, Row } from '../../../shared/schema/row';
import { batchSize, type RowContext } from './row-reader';

export function inlineRows(
  { items, copies }: InlineRows,
  fields: readonly Field[],
  { clock }: RowContext,
): { readonly total: number; batches(): Iterable<readonly (Row | BadRow)[]> } {
  const read = (item: ConfigValue): Row | BadRow => {
    const row = readRow(item, fields, clock);
    if (!('reason' in row)) return row;
    return {
      failure: { code: row.code, message: `${row.reason}.`, next: 'Correct the row in the job.' },
      raw: textOf(item),
    };
  };
  return {
    total: items.length * copies,
    *batches() {
      for (let copy = 0; copy < copies && items.length > 0; copy++) {
        for (let start = 0; start < items.length; start += batchSize)
          yield items.slice(start, start + batchSize).map(read);
      }
    },
  };
}
