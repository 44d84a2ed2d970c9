import { cellTexts } from '../../../../shared/grid/supplied-rows';
import type { Field } from '../../../../shared/schema/data-type';
import type { Row, BadRow } from '../../../../shared/schema/row';
import type { RowSearch, FoundCell } from '../../../../shared/view/grid';
import type { AnalysedJob } from './analysed-job';

/** The first column whose text holds the sought text, which is in lower case, or -1. */
function columnWith(sought: string, row: Row | BadRow, fields: readonly Field[]): number {
  return cellTexts(row, fields).findIndex((text) => text.toLowerCase().includes(sought));
}

/** The nearest row after `from` that holds the text, or the nearest before it. The search wraps around at the ends. */
export async function findRow(
  open: AnalysedJob,
  { source: name, text, from, backwards }: RowSearch,
): Promise<FoundCell | 'none' | 'overtaken'> {
  open.finding.abort();
  const { signal } = (open.finding = new AbortController());
  const { job, context } = open.lastGood ?? {};
  const source = job?.sources.find((each) => each.name === name);
  if (!source || !context) return 'none';
  const sought = text.toLowerCase();

  const searchBetween = async (start: number, end: number): Promise<FoundCell | undefined> => {
    let found: FoundCell | undefined;
    let index = start;
    for await (const batch of open.pages.batches(source, context, start)) {
      for (const row of batch) {
        if (index >= end || signal.aborted || (found && !backwards)) return found;
        const column = columnWith(sought, row, source.fields);
        if (column >= 0) found = { index, column };
        index++;
      }
    }
    return found;
  };
  const found = backwards
    ? ((await searchBetween(0, from)) ?? (await searchBetween(from, Infinity)))
    : ((await searchBetween(from + 1, Infinity)) ?? (await searchBetween(0, from + 1)));
  return signal.aborted ? 'overtaken' : (found ?? 'none');
}
