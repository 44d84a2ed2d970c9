import { suppliedRow } from '../../../../shared/grid/supplied-rows';
import type { SinkInput } from '../../../../shared/job/job';
import type { Stages } from '../../../../shared/pipeline/run-transforms';
import type { Field } from '../../../../shared/schema/data-type';
import type { GridRow, GridCell } from '../../../../shared/view/grid';
import { firstOver, sinkRowsOf } from '../../../../shared/view/row-numbers';
import type { StageLine, StageQuery, StagePage } from '../../../../shared/view/stage';
import { AnalysedJob } from './analysed-job';
import { type GoodAnalysis, previewRun } from './analysis';
import { stagesFrom } from './input-count';
import type { SentRow } from './sent-rows';

/** The lines that a stage shows for one row of the source. `stages` holds only what comes of that row. */
function linesOf(
  stages: Stages,
  { transforms }: SinkInput,
  stage: number,
  { loaded, context }: GoodAnalysis,
): (GridRow & Pick<StageLine, 'dropped'>)[] {
  const { fields = [] } = transforms[stage] ?? {};
  const made = stages[stage + 1] ?? [];
  if (made.length > 0)
    return made.map(({ value }) =>
      'failure' in value
        ? { kind: { value: null }, cells: [], flaw: { severity: 'error', message: value.failure.message } }
        : suppliedRow(value, fields, loaded.secrets),
    );

  const dropsAt = stages.findIndex((rows) => rows.length === 0) - 1;
  const [dropping, last] = [transforms[dropsAt], stages[dropsAt]?.[0]];
  if (!dropping || !last || 'failure' in last.value) return [];
  const { kind, cells } = suppliedRow(last.value, dropping.inputFields, loaded.secrets);
  const cellOf = ({ name }: Field): GridCell =>
    cells[dropping.inputFields.findIndex((field) => field.name === name)] ?? { value: '' };
  const reason = dropping.whyDropped?.(last.value, {
    ...previewRun(context),
    serial: (last.sourceRow ?? 1) - 1,
    draws: 0,
  });
  return [{ kind, cells: fields.map(cellOf), dropped: `Dropped by ${dropping.name}. ${reason}` }];
}

/** The page without its acks, and for each line the number under which to look for one. */
export function stagePage(
  open: AnalysedJob,
  query: StageQuery,
): { page: StagePage; sent: (SentRow | undefined)[] } | undefined {
  const analysis = open.lastGood;
  const sink = analysis?.outline.sinks.find(({ name }) => name === query.sink);
  const input = analysis?.job.sinks.find(({ name }) => name === query.sink)?.inputs[query.input];
  const transform = input?.transforms[query.stage];
  if (!analysis || !sink || !input || !transform) return undefined;
  const { outline } = analysis;
  const source = input.source.name;
  const linesUpTo = open.counts.of(input)?.linesUpTo[query.stage];
  const linesBefore = (index: number): number | undefined =>
    linesUpTo && index > 0 ? linesUpTo[index - 1] : index;
  const rowCount = linesUpTo?.length ?? outline.sources.find(({ name }) => name === source)?.rowCount ?? 0;
  const offset = linesUpTo ? firstOver(linesUpTo, query.first) : query.first;
  const skipped = query.first - (linesBefore(offset) ?? 0);

  let lines: StageLine[] = [];
  for (const piece of stagesFrom(
    open.pages,
    analysis,
    input,
    offset,
    Math.max(0, Math.min(query.count, rowCount - offset)),
  )) {
    for (const { sourceRow = 1 } of piece[0] ?? []) {
      if (lines.length >= skipped + query.count) break;
      const index = sourceRow - 1;
      const made = linesOf(
        piece.map((rows) => rows.filter((row) => row.sourceRow === sourceRow)),
        input,
        query.stage,
        analysis,
      );
      const sinkRows = sinkRowsOf(outline, sink, { source, index }, query.input);
      lines = lines.concat(
        made.map((line, nth) => ({
          ...line,
          index,
          sinkRow: sinkRows.length === made.length ? sinkRows[nth] : undefined,
        })),
      );
    }
    // Each further row might take as long.
    if (piece.at(-1)?.some(({ value }) => 'failure' in value && value.failure.code === 'pattern-too-slow'))
      break;
  }
  lines = lines.slice(skipped, skipped + query.count);
  const { fields, changed, inputFields } = transform;
  const removed = inputFields
    .map(({ name }) => name)
    .filter((name) => !fields.some((field) => field.name === name));
  return {
    page: {
      fields,
      changed,
      removed,
      total: linesBefore(rowCount) ?? 0,
      first: query.first,
      lines,
      selectedLine: linesBefore(query.selected),
    },
    sent: open.sentRows.find(
      analysis,
      sink.name,
      lines.map(({ index, sinkRow }) => ({ index, row: sinkRow })),
    ),
  };
}
