import type { Ack } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';
import { runWarningsOf } from '../../../shared/run/run-warnings';
import { describeMiss, type CheckResult, type Miss } from '../../../shared/run/verdict';
import { counted, figure } from '../../../shared/text/figures';
import { unicodeEscape } from '../../../shared/text/unicode-escape';
import { isTrouble, Judge, rowsResult } from '../checks/expectations';
import type { JobResult, PlayedJob } from './job-result';

interface TestCase {
  readonly name: string;
  readonly ms?: number;
  /** How many tests it counts as, when it sums up several rows. */
  readonly rows?: number;
  readonly problem?: { readonly element: 'failure' | 'error' | 'skipped' } & Failure;
}

/** XML has no way at all to write most control characters, so they are spelt out, as are changes of direction. */
function escaped(text: string): string {
  return text.replace(/[<>&"'\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (character) =>
    `<>&"'\t\n\r`.includes(character) ? `&#${character.charCodeAt(0)};` : unicodeEscape(character),
  );
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');
}

const seconds = (ms = 0): string => (ms / 1000).toFixed(3);

function missed(misses: readonly Miss[], cause?: Failure): TestCase['problem'] {
  if (misses.length === 0) return undefined;
  return {
    element: 'failure',
    code: 'expectation-missed',
    message: misses.map(describeMiss).join('; '),
    next: cause?.message,
  };
}

function rowProblem(ack: Ack, judge: Judge, { ledger, progress }: PlayedJob): TestCase['problem'] {
  const miss =
    progress.ending === 'unreachable' ? undefined : missed(judge.missesOfRow(ack, ledger), ack.error);
  if (miss) return miss;
  if (ack.outcome === 'unsent')
    return { element: 'skipped', code: 'unsent', message: 'The row was not sent.' };
  return isTrouble(ack) && ack.error && !judge.isExpected(ack)
    ? { element: 'failure', ...ack.error }
    : undefined;
}

/** The run itself, which shows what no row can: a server out of reach, a broken connection, a Stop. */
function runCase({ progress: { ending, failure }, verdict }: PlayedJob): TestCase {
  const isExplained = ending === 'finished' || (ending === 'bad-row' && verdict.unexpectedRows > 0);
  const cause = failure ?? { code: 'stopped', message: 'The run was stopped before its end.' };
  return { name: 'run', problem: isExplained ? undefined : { element: 'error', ...cause } };
}

function checkCase({ name, failure, isUnfinished, misses = [], missCount = 0 }: CheckResult): TestCase {
  const listed = missed(misses);
  const more = missCount > misses.length ? `; and ${figure(missCount - misses.length)} more` : '';
  return {
    name,
    problem: failure
      ? { element: isUnfinished ? 'error' : 'failure', ...failure }
      : listed && { ...listed, message: listed.message + more },
  };
}

/** CI servers refuse large reports: GitLab's limit is 30 MB. */
const mostListedRows = 1000;

function summaryCase({ name, problem }: TestCase, rows: number): TestCase {
  const more = counted(rows, 'more row');
  if (!problem) return { name: `${more}: passed`, rows };
  const message = `${more}, of which the first is ${name}: ${problem.message}`;
  return { name: `${more}: ${problem.code}`, rows, problem: { ...problem, message } };
}

/**
 * The first rows that passed, failed or were skipped are cases of their own, and the rest are summed up by their code.
 * Such a row gives undefined, so that the caller can let other work in.
 */
function* rowCases(judge: Judge, played: PlayedJob): Iterable<TestCase | undefined> {
  const { ledger } = played;
  const seen = { passed: 0, failure: 0, error: 0, skipped: 0 };
  const unlisted = new Map<string | undefined, { first: TestCase; rows: number }>();
  for (const ack of ledger.acks()) {
    const name = `${ledger.header.sinks.length > 1 ? `${ack.sink} ` : ''}row ${ack.row}`;
    const problem = rowProblem(ack, judge, played);
    const testCase = { name, ms: ack.latencyMs, problem };
    const isListed = ++seen[problem?.element ?? 'passed'] <= mostListedRows;
    if (!isListed) {
      const { first, rows } = unlisted.get(problem?.code) ?? { first: testCase, rows: 0 };
      unlisted.set(problem?.code, { first, rows: rows + 1 });
    }
    yield isListed ? testCase : undefined;
  }
  for (const { first, rows } of unlisted.values()) yield summaryCase(first, rows);
}

function* casesOf(result: JobResult): Iterable<TestCase | undefined> {
  if ('failure' in result) return yield { name: 'run', problem: { element: 'error', ...result.failure } };
  yield runCase(result);
  yield* result.verdict.checks.filter(({ name }) => name !== rowsResult).map(checkCase);
  yield* rowCases(new Judge(result.expect), result);
}

function sentencesOf({ verdict, progress }: PlayedJob): string[] {
  return [...verdict.checks.flatMap(({ sentences = [] }) => sentences), ...runWarningsOf(progress)];
}

function caseXml(job: string, { name, ms, problem }: TestCase): string {
  const start = `    <testcase${attributes({ name, classname: job, time: seconds(ms) })}`;
  if (!problem) return `${start}/>\n`;
  const { element, code, message, next } = problem;
  const head = attributes(element === 'skipped' ? { message } : { message, type: code });
  const body = [message, next].flatMap((text) => (text ? escaped(text) : [])).join('\n');
  return `${start}>\n      <${element}${head}>${body}</${element}>\n    </testcase>\n`;
}

function countsOf(cases: readonly TestCase[]): Record<'tests' | 'failures' | 'errors' | 'skipped', number> {
  const sum = (some: readonly TestCase[]): number => some.reduce((total, { rows = 1 }) => total + rows, 0);
  const having = (element: string): number =>
    sum(cases.filter(({ problem }) => problem?.element === element));
  return {
    tests: sum(cases),
    failures: having('failure'),
    errors: having('error'),
    skipped: having('skipped'),
  };
}

/** A suite for each job, with cases for the run, its checks and its rows. */
export function* junitReport(results: readonly JobResult[]): Iterable<string> {
  const suites = [];
  for (const result of results) {
    const cases: TestCase[] = [];
    for (const testCase of casesOf(result)) {
      if (testCase) cases.push(testCase);
      // The counts come first, so there is nothing to write yet, but the writer gets its turn to let other work in.
      yield '';
    }
    suites.push({ result, cases, ms: 'progress' in result ? result.progress.elapsedMs : 0 });
  }
  const time = seconds(suites.reduce((sum, { ms }) => sum + ms, 0));
  // Jenkins' schema, junit-10.xsd, allows `skipped` on a suite only.
  const { tests, failures, errors } = countsOf(suites.flatMap(({ cases }) => cases));
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: 'sinkbench', tests, failures, errors, time })}>\n`;
  for (const { result, cases, ms } of suites) {
    yield `  <testsuite${attributes({ name: result.job, ...countsOf(cases), time: seconds(ms) })}>\n`;
    for (const testCase of cases) yield caseXml(result.job, testCase);
    const sentences = 'progress' in result ? sentencesOf(result) : [];
    if (sentences.length > 0) yield `    <system-out>${sentences.map(escaped).join('\n')}</system-out>\n`;
    yield '  </testsuite>\n';
  }
  yield '</testsuites>\n';
}
