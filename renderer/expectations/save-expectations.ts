import { block, word, type PlainEntry, type PlainValue } from '../../shared/hocon/plain';
import type { Expectations } from '../../shared/job/bench';
import { main } from '../bridge/requests';
import { useMainState } from '../bridge/state';
import { editJob } from '../job/edit-job';
import { replay } from '../run/publishing';
import { notify } from '../ui/notices';

function entriesOf(values: object): PlainEntry[] {
  return Object.entries(values).flatMap(([key, value]: [string, unknown]): PlainEntry[] => {
    if (typeof value === 'number') return [[key, { kind: 'number', text: String(value) }]];
    if (typeof value !== 'string') return [];
    return [[key, key === 'subject' ? value : word(value)]];
  });
}

function written({ totals, stream, rows }: Expectations): PlainValue {
  const items = rows.map((row): PlainValue => ({ kind: 'object', entries: entriesOf(row) }));
  const list: PlainEntry[] = items.length > 0 ? [['rows', { kind: 'list', items, block: true }]] : [];
  return block(...entriesOf({ ...totals, stream }), ...list);
}

function runEnded(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (useMainState.getState().busy) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useMainState.subscribe(check);
    check();
  });
}

/** Writes the shown run into the job as `bench.expect`. */
export async function saveExpectations(): Promise<void> {
  const expectations = await main.runExpectations();
  if (expectations === 'replay') {
    await replay();
    await runEnded();
    return saveExpectations();
  }
  if (
    expectations &&
    (await editJob({ type: 'set-bench', path: ['expect'], value: written(expectations) }))
  ) {
    notify({ tone: 'info', message: 'The run was written into the job as bench.expect.' });
  }
}
