import type { JobOutline, SinkRow, SinkView, SourceRow, SourceView } from './job';

const sentBy = ({ rowCount, copies }: SourceView): number => rowCount * copies;

function inputsOf({ sources }: JobOutline, sink: SinkView): SourceView[] {
  return sink.inputs.flatMap((name) => sources.filter((source) => source.name === name));
}

/** How many rows a sink is sent in one pass, before `repeat`. */
export function rowsInPass(outline: JobOutline, sink: SinkView): number {
  return inputsOf(outline, sink).reduce((sum, input) => sum + sentBy(input), 0);
}

/** The number under which a sink first sends a source's row; undefined when it does not read that source. */
export function sinkRowOf(
  outline: JobOutline,
  sink: SinkView,
  { source, index }: SourceRow,
): number | undefined {
  let before = 0;
  for (const input of inputsOf(outline, sink)) {
    if (input.name === source) return index < sentBy(input) ? before + index + 1 : undefined;
    before += sentBy(input);
  }
  return undefined;
}

export function sourceRowOf(outline: JobOutline, { sink: name, row }: SinkRow): SourceRow | undefined {
  const sink = outline.sinks.find((candidate) => candidate.name === name);
  if (!sink) return undefined;
  let rest = (row - 1) % rowsInPass(outline, sink);
  for (const input of inputsOf(outline, sink)) {
    if (rest < sentBy(input)) return { source: input.name, index: rest % input.rowCount };
    rest -= sentBy(input);
  }
  return undefined;
}
