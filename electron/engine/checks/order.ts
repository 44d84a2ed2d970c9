import type { RunProgress } from '../../../shared/run/progress';
import type { CheckResult } from '../../../shared/run/verdict';
import { counted } from '../../../shared/text/figures';
import type { Check } from './check';

export function orderResults({ order }: RunProgress): CheckResult[] {
  if (!order) return [];
  const result = { name: 'order', summary: order };
  if (order.keysOutOfOrder === 0)
    return [{ ...result, sentences: ["Every key's rows were stored in row order."] }];
  const failure = {
    code: 'out-of-order',
    message: `${counted(order.keysOutOfOrder, 'key')} stored out of row order.`,
    next: 'A later row was in the stream before this run sent an earlier one. Publish to a clean stream, or under new ids.',
  };
  const sentences = order.examples.map(
    ({ key, row, stream, seq, afterSeq }) =>
      `Key ${key}: row ${row} is ${stream} #${seq}, ahead of an earlier row at #${afterSeq}.`,
  );
  return [{ ...result, failure, sentences }];
}

/** Fails a run in which a reader of the stream would get some key's rows in the wrong order, even if all are stored. */
export const orderCheck: Check = { name: 'order', after: ({ progress }) => orderResults(progress) };
