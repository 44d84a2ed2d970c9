import { checkRows } from '../../../../shared/job/check/check-rows';
import { exactnessOf } from '../../../../shared/job/check/exactness';
import type { LoadedJob } from '../../../../shared/job/read/load';
import { maskMessage } from '../../../../shared/job/secrets/secrets';
import type { Diagnostic } from '../../../../shared/text/diagnostic';
import { EditorText } from '../../../../shared/view/editor-text';
import type { JobView, Problem } from '../../../../shared/view/job';
import { loadInput, type JobInput } from '../job-input';
import type { AnalysedJob } from './analysed-job';
import { outlineOf } from './outline';

/** What the main thread learns of a text. Only the view goes on to the renderer. */
export interface AnalysisResult {
  readonly view: JobView;
  /** Those of the job's secrets that its text does not show. */
  readonly secrets: readonly string[];
  /** The includes and fixtures that the job reads. */
  readonly files: readonly string[];
}

function problemOf(
  { severity, code, message, fixes = [], ...range }: Diagnostic,
  lines: EditorText,
): Problem {
  return {
    severity,
    code,
    message,
    range: lines.rangeOf(range),
    fixes: fixes.map(({ title, edits }) => ({ title, edits: edits.map((edit) => lines.editOf(edit)) })),
  };
}

function variablesOf({ variables, secrets }: LoadedJob): JobView['variables'] {
  return variables.map((use) => ({ ...use, default: use.default && maskMessage(use.default, secrets) }));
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
  return { view, secrets: lastGood?.loaded.secrets.unwritten ?? [], files: loaded.files };
}
