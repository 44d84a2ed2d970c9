import { checkRows } from '../../../../shared/job/check/check-rows';
import { exactnessOf } from '../../../../shared/job/check/exactness';
import type { Job } from '../../../../shared/job/job';
import type { LoadedJob } from '../../../../shared/job/read/load';
import { maskMessage } from '../../../../shared/job/secrets/secrets';
import type { Diagnostic } from '../../../../shared/text/diagnostic';
import { EditorText } from '../../../../shared/view/editor-text';
import type { JobOutline, JobView, Problem } from '../../../../shared/view/job';
import type { RowContext } from '../../../engine/sources/row-reader';
import { loadInput, type JobInput } from '../job-input';
import { outlineOf } from './outline';

interface Analysis {
  readonly input: JobInput;
  readonly loaded: LoadedJob;
  readonly lines: EditorText;
}

export interface GoodAnalysis extends Analysis {
  readonly job: Job;
  readonly outline: JobOutline;
  readonly context: RowContext;
}

let latest: Analysis | undefined;
let lastGood: GoodAnalysis | undefined;

/** Of the last text, whether it parsed or not. */
export function latestAnalysis(): Analysis {
  if (!latest) throw new Error('No text has been analysed yet.');
  return latest;
}

/** Of the last text of this document that parsed. */
export function lastGoodAnalysis(): GoodAnalysis | undefined {
  return lastGood;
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

export function analyse(input: JobInput): JobView {
  const loaded = loadInput(input);
  const lines = new EditorText(input.text);
  const { job } = loaded;
  latest = { input, loaded, lines };
  if (job) {
    const context = { clock: new Date(), seed: job.bench.seed };
    lastGood = { ...latest, job, context, outline: outlineOf(job, loaded.secrets, context) };
  } else if (lastGood?.input.document !== input.document) lastGood = undefined;

  const diagnostics = [...loaded.diagnostics, ...checkRows(loaded)].sort((a, b) => a.start - b.start);
  return {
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
}
