import type { Source } from '../../../../shared/job/job';
import { isError } from '../../../../shared/text/diagnostic';
import type { RowScan } from '../../../../shared/view/grid';
import type { AnalysedJob } from './analysed-job';
import type { GoodAnalysis } from './analysis';
import { rowFailureOf } from './row-failure';
import { SourceScan } from './source-scan';

const turnMs = 120;

function rulesOf({ job, loaded }: GoodAnalysis): string {
  const sinks = job.sinks.map(({ fields, output, inputs }) => [
    fields,
    output,
    inputs.map(({ source }) => source.name),
  ]);
  return JSON.stringify([sinks, job.bench.columns, loaded.diagnostics.some(isError)]);
}

/** Checks rows for a moment, and says how far it has come. The main thread calls it until every row is checked. */
export async function scanOn(open: AnalysedJob): Promise<RowScan | undefined> {
  const analysis = open.lastGood;
  if (!analysis) return undefined;
  const { job, context, outline } = analysis;
  const rules = rulesOf(analysis);
  const scanOf = (source: Source): SourceScan => {
    const kept = open.scans.get(source.name);
    if (kept?.rows === source.rows && kept.rules === rules) return kept;
    const batches = open.pages.batches(source, context, 0)[Symbol.asyncIterator]();
    return new SourceScan(source.rows, rules, batches, rowFailureOf(analysis, source));
  };
  const sources = job.sources.filter(
    ({ rows, hasWholeSchema }) => hasWholeSchema && (rows.kind === 'inline' || rows.kind === 'file'),
  );
  open.scans = new Map(sources.map((source) => [source.name, scanOf(source)]));

  const until = performance.now() + turnMs;
  for (const scan of open.scans.values())
    while (!scan.isDone && performance.now() < until && open.lastGood === analysis) await scan.checkBatch();

  const scans = [...open.scans];
  return {
    isDone: scans.every(([, scan]) => scan.isDone),
    sources: scans.map(([source, scan]) => ({
      source,
      isFile: scan.rows.kind === 'file',
      checked: scan.checked,
      total: outline.sources.find(({ name }) => name === source)?.rowCount ?? 0,
      ...scan.findings(),
    })),
  };
}
