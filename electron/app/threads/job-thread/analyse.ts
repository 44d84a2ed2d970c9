import { checkRows } from '../../../../shared/job/check/check-rows';
import { exactnessOf } from '../../../../shared/job/check/exactness';
import type { Job } from '../../../../shared/job/job';
import type { LoadedJob } from '../../../../shared/job/read/load';
import { maskMessage } from '../../../../shared/job/secrets/secrets';
import type { ReadText } from '../../../../shared/view/abridged-text';
import { EditorText } from '../../../../shared/view/editor-text';
import { problemOf, type JobView } from '../../../../shared/view/job';
import { loadInput, type JobInput } from '../job-input';
import type { AnalysedJob } from './analysed-job';
import { outlineOf } from './outline';

/** What the main thread learns of a text. Only the view goes on to the renderer. */
export interface AnalysisResult {
  readonly view: JobView;
  /** Those of the job's secrets that its text does not show. */
  readonly secrets: readonly string[];
  /** Absent while the text does not parse. */
  readonly read?: Omit<ReadText, 'text'>;
  /** The includes and fixtures that the job reads. */
  readonly files: readonly string[];
}

function variablesOf({ variables, secrets }: LoadedJob): JobView['variables'] {
  return variables.map((use) => ({ ...use, default: use.default && maskMessage(use.default, secrets) }));
}

function rowStartsOf({ sources }: Job): Uint32Array[] {
  const lists = sources.flatMap(({ rows }) =>
    rows.kind === 'inline' && rows.items.length > 0 ? [rows.items] : [],
  );
  return lists
    .filter((items) =>
      items.every(({ origin, start }, at) => origin === 'literal' && start > (items[at - 1]?.start ?? 0)),
    )
    .map((items) => Uint32Array.from(items, ({ start }) => start))
    .sort(([a = 0], [b = 0]) => a - b);
}

export function analyse(open: AnalysedJob, input: JobInput): AnalysisResult {
  const loaded = loadInput(input);
  const lines = new EditorText(input.text);
  const { job } = loaded;
  open.latest = { input, loaded, lines };
  if (job) {
    const context = { clock: new Date(), seed: job.bench.seed };
    open.counts.follow(open.pages, { job, context });
    open.lastGood = { ...open.latest, job, context, outline: outlineOf(job, context, open.counts) };
  }
  const { lastGood } = open;

  const diagnostics = [...loaded.diagnostics, ...checkRows(loaded)].sort((a, b) => a.start - b.start);
  const view: JobView = {
    revision: loaded.revision,
    document: input.document,
    version: input.version,
    // A job that has not been begun has nothing wrong with it yet.
    problems: input.text.trim() === '' ? [] : diagnostics.map((diagnostic) => problemOf(diagnostic, lines)),
    variables: variablesOf(loaded.variables.length > 0 ? loaded : (lastGood?.loaded ?? loaded)),
    parses: job !== undefined,
    outline: lastGood?.outline,
    runnable: job !== undefined && loaded.diagnostics.every(({ severity }) => severity !== 'error'),
    departures: job ? exactnessOf(job, diagnostics).reasons : [],
  };
  const read = job && { rowStarts: rowStartsOf(job), diagnostics };
  return { view, read, secrets: lastGood?.loaded.secrets.unwritten ?? [], files: loaded.files };
}
