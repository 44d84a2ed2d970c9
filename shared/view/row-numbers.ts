// The grid counts a source's rows, and acks count a sink's. Transforms between them may drop and multiply rows.
import type { InputView, JobOutline, SinkRow, SinkView } from './job';
import type { SourceRow } from './source-row';

/** The first index of an ascending list whose value is over `value`. */
export function firstOver(ascending: ArrayLike<number>, value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

interface CountedInput extends InputView {
  /** Its place among the sink's inputs. */
  readonly input: number;
  /** How many rows the sink is sent before this input's. */
  readonly before: number;
  /** How many of the source's rows have known numbers. */
  readonly counted: number;
  /** How many rows reach the sink from one copy of those, and from all copies. */
  readonly once: number;
  readonly total: number;
}

/** The inputs up to the first one that is still being counted. The numbers of later rows are not known yet. */
function countedInputs({ sources }: JobOutline, sink: SinkView): CountedInput[] {
  const inputs: CountedInput[] = [];
  let before = 0;
  for (const [input, view] of sink.inputs.entries()) {
    const { rowCount = 0, copies = 1 } = sources.find(({ name }) => name === view.source) ?? {};
    const counted = view.sentUpTo?.length ?? rowCount;
    const once = view.sentUpTo ? (view.sentUpTo.at(-1) ?? 0) : rowCount;
    const total = counted < rowCount ? once : once * copies;
    inputs.push({ ...view, input, before, counted, once, total });
    before += total;
    if (counted < rowCount) break;
  }
  return inputs;
}

export const readsSource = ({ inputs }: SinkView, name: string): boolean =>
  inputs.some(({ source }) => source === name);

/** How many rows a sink is known to be sent in one pass, before `repeat`. */
export function rowsInPass(outline: JobOutline, sink: SinkView): number {
  return countedInputs(outline, sink).reduce((sum, { total }) => sum + total, 0);
}

/** The numbers under which a sink first sends what comes of a source's row. A dropped row has none. */
export function sinkRowsOf(
  outline: JobOutline,
  sink: SinkView,
  { source, index }: SourceRow,
  input?: number,
): number[] {
  const found = countedInputs(outline, sink).find(
    (each) => each.source === source && each.input === (input ?? each.input),
  );
  if (!found || index >= found.counted) return [];
  const { before, sentUpTo } = found;
  const [from, to] = sentUpTo ? [sentUpTo[index - 1] ?? 0, sentUpTo[index] ?? 0] : [index, index + 1];
  return Array.from({ length: to - from }, (_, offset) => before + from + offset + 1);
}

/** Where a sink's row comes from. */
export interface RowOrigin extends SourceRow {
  /** The place of its way among the sink's inputs. */
  readonly input: number;
  /** Which of the rows made from the source's row it is, from 0. */
  readonly nth: number;
}

export function originOf(outline: JobOutline, { sink: name, row }: SinkRow): RowOrigin | undefined {
  const sink = outline.sinks.find((candidate) => candidate.name === name);
  if (!sink) return undefined;
  const isCounted = sink.inputs.every(({ stages }) => stages.every(({ rowCount }) => rowCount !== undefined));
  const inPass = isCounted ? (row - 1) % rowsInPass(outline, sink) : row - 1;
  const found = countedInputs(outline, sink).find(({ before, total }) => inPass < before + total);
  if (!found) return undefined;
  const { source, input, before, once, sentUpTo } = found;
  const place = (inPass - before) % once;
  const index = sentUpTo ? firstOver(sentUpTo, place) : place;
  return { source, index, input, nth: sentUpTo ? place - (sentUpTo[index - 1] ?? 0) : 0 };
}
