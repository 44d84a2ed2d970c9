import type { Source } from '../../../../shared/job/job';
import { isError } from '../../../../shared/text/diagnostic';
import type { RowScan } from '../../../../shared/view/grid';
import type { JobOutline } from '../../../../shared/view/job';
import { Slices } from '../../../engine/system/slices';
import type { AnalysedJob } from './analysed-job';
import type { GoodAnalysis } from './analysis';
import { rulesOfInput } from './input-count';
import { outlineOf } from './outline';
import { batchCheckOf } from './row-failure';
import { SourceScan } from './source-scan';

const turnMs = 120;

function rulesOf({ job, loaded }: GoodAnalysis): string {
  const sinks = job.sinks.map(({ fields, output, inputs }) => [fields, output, inputs.map(rulesOfInput)]);
  return JSON.stringify([sinks, job.bench.columns, loaded.diagnostics.some(isError)]);
}

interface ScanProgress extends RowScan {
  /** The job's new outline, in the turn in which the rows behind its transforms have all been counted. */
  readonly outline?: JobOutline;
}

/** Counts and checks rows for a moment, and says how far it has come. The main thread calls it until every row is checked. */
export async function scanOn(open: AnalysedJob): Promise<ScanProgress | undefined> {
  const analysis = open.lastGood;
  if (!analysis) return undefined;
  const { job, context, outline } = analysis;
  const rules = rulesOf(analysis);
  const scanOf = (source: Source): SourceScan => {
    const kept = open.scans.get(source.name);
    if (kept?.rows === source.rows && kept.rules === rules) return kept;
    const batches = open.pages.rowsFrom(source, context, 0, Infinity);
    return new SourceScan(source.rows, rules, batches, batchCheckOf(analysis, source));
  };
  const sources = job.sources.filter(
    ({ rows, hasWholeSchema }) => hasWholeSchema && (rows.kind === 'inline' || rows.kind === 'file'),
  );
  open.scans = new Map(sources.map((source) => [source.name, scanOf(source)]));

  const until = performance.now() + turnMs;
  const counts = open.counts.unfinished;
  const slices = new Slices(1);
  for (const work of [...counts, ...open.scans.values()]) {
    while (!work.isDone && performance.now() < until && open.lastGood === analysis) {
      work.step();
      if (slices.isOver()) await slices.next();
    }
  }
  const isCounted = counts.every(({ isDone }) => isDone);
  const isNewlyCounted = counts.length > 0 && isCounted && open.lastGood === analysis;
  if (isNewlyCounted) open.lastGood = { ...analysis, outline: outlineOf(job, context, open.counts) };

  const scans = [...open.scans];
  return {
    outline: isNewlyCounted ? open.lastGood?.outline : undefined,
    isDone: isCounted && scans.every(([, scan]) => scan.isDone),
    sources: scans.map(([source, scan]) => ({
      source,
      isFile: scan.rows.kind === 'file',
      checked: scan.checked,
      total: outline.sources.find(({ name }) => name === source)?.rowCount ?? 0,
      ...scan.findings(),
    })),
  };
}
