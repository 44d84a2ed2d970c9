import type { BindingCheck } from '../../electron/engine/streams/bindings';
import { jsonLine } from '../../electron/engine/reports/json-lines';
import {
  deniedAdvice,
  notableRoute,
  subjectsIn,
  type BindingSummary,
  type Remedy,
  type SubjectBinding,
} from '../../shared/streams/binding';
import { describeHops } from '../../shared/streams/onward';
import { describeRoute, mappedSubject } from '../../shared/streams/route';
import { spanText } from '../../shared/streams/stream';
import { counted, figure } from '../../shared/text/figures';
import { inert } from '../../shared/text/inert';
import { Table, type Cell } from './table';
import { printFailure, printWarning, results, verdictWord } from './terminal';

interface CheckedJob extends BindingCheck {
  readonly job: string;
  readonly onSandbox: boolean;
  readonly passed: boolean;
}

const mostExplained = 10;
/** Each remedy weighs every pattern, so on a large server only the first unbound subjects get one. */
const mostPatternsWeighed = 200_000;
const linesPerWrite = 2048;

function remedyOf({ surveys }: CheckedJob, binding: SubjectBinding): Remedy | undefined {
  return surveys.get(binding.sink)?.remedyFor(binding.subject, binding);
}

async function inTurns(
  subjects: readonly SubjectBinding[],
  print: (some: readonly SubjectBinding[]) => void,
): Promise<void> {
  for (let start = 0; start < subjects.length && !results.closed.aborted; start += linesPerWrite) {
    print(subjects.slice(start, start + linesPerWrite));
    await results.drained();
  }
}

export async function printBindingsAsJson(checked: CheckedJob, quiet: boolean): Promise<void> {
  const { job, summary, surveys, passed } = checked;
  const { warnings, rows, badRows, bound, unbound, denied, unknown, failure } = summary;
  let weighed = 0;
  const lineOf = (binding: SubjectBinding): string => {
    if (binding.status === 'bound')
      return jsonLine({ type: 'binding', ...binding, pattern: binding.pattern ?? null, job });
    const remedy = weighed < mostPatternsWeighed && remedyOf(checked, binding);
    weighed += surveys.get(binding.sink)?.bindings.length ?? 0;
    const advice = remedy && { nearest: remedy.nearest, command: remedy.newStream?.command };
    return jsonLine({ type: 'binding', ...binding, stream: null, pattern: null, ...advice, job });
  };
  if (!quiet) {
    await inTurns(checked.subjects, (some) => results.write(some.map(lineOf).join('')));
    results.write(warnings.map((warning) => jsonLine({ type: 'warning', ...warning, job })).join(''));
  }
  const counts = { rows, badRows, bound, unbound, denied, unknown, warnings: warnings.length };
  results.write(jsonLine({ type: 'summary', ...counts, passed, error: failure, job }));
}

function landingCells(binding: SubjectBinding): Cell[] {
  if (binding.status === 'unknown')
    return [{ text: '? unknown', style: 'yellow' }, { text: '' }, { text: '' }];
  if (binding.status !== 'bound')
    return [{ text: `✗ ${binding.status}`, style: 'red' }, { text: '' }, { text: '' }];
  const { stream, pattern = '', duplicateWindowMs } = binding;
  return [
    { text: stream, style: 'green' },
    { text: pattern },
    { text: duplicateWindowMs === undefined ? '' : spanText(duplicateWindowMs * 1e6) },
  ];
}

function routeText(binding: SubjectBinding): string {
  const { subject, route } = binding;
  const isRewritten =
    binding.status === 'bound' && binding.storedAs && binding.storedAs !== mappedSubject(subject, route);
  const onward =
    binding.status === 'bound' && binding.onward ? describeHops(binding.stream, binding.onward) : '';
  const steps =
    notableRoute(binding) ??
    (onward && binding.status === 'bound' ? [{ step: 'stream', stream: binding.stream } as const] : []);
  return (
    [describeRoute(steps), isRewritten && `stored as ${binding.storedAs}`].filter(Boolean).join(', ') + onward
  );
}

function cellsOf(binding: SubjectBinding): Cell[] {
  const rows = binding.rows > 0 ? figure(binding.rows) : 'dlq';
  return [{ text: binding.subject }, { text: rows }, ...landingCells(binding)];
}

/** `text` after a label, and on the next line carets under the marked tokens. */
function printMarked(label: string, text: string, marked: readonly number[], note: string): void {
  const tokens = text.split('.').map(inert);
  const marks = tokens.map((token, place) => (marked.includes(place) ? '^' : ' ').repeat(token.length));
  results.line(`  ${label}  ${tokens.join('.')}  ${inert(note)}`.trimEnd());
  if (marked.length > 0) results.line(`           ${results.paint('red', marks.join(' ').trimEnd())}`);
}

function printExplanation(checked: CheckedJob, binding: SubjectBinding): void {
  const { nearest = [], newStream } = remedyOf(checked, binding) ?? {};
  const label = results.paint(binding.status === 'unknown' ? 'yellow' : 'red', binding.status.padEnd(7));
  const mapped = mappedSubject(binding.subject, binding.route);
  const marked = nearest[0]?.subjectTokens ?? [];
  if (mapped === binding.subject) printMarked(label, mapped, marked, '');
  else printMarked(label, mapped, marked, `mapped from ${binding.subject}`);
  if (binding.status === 'unknown') results.line(`  because  ${inert(binding.reason)}`);
  if (binding.status === 'denied')
    results.line(`  because  This user may not publish to it. ${deniedAdvice}`);
  for (const { stream, pattern, patternTokens, difference } of nearest)
    printMarked('nearest', pattern, patternTokens, `of ${stream}. ${difference}`);
  if (newStream) results.line(`  or add   ${inert(newStream.command)}`);
  results.line();
}

function printExplanations(checked: CheckedJob): void {
  const notBound = subjectsIn(checked.summary) - checked.summary.bound;
  for (const binding of checked.subjects.slice(0, Math.min(notBound, mostExplained)))
    printExplanation(checked, binding);
  if (notBound > mostExplained)
    results.line(`… and ${figure(notBound - mostExplained)} more that are not bound.\n`);
}

function totalsText(summary: BindingSummary): string {
  const { bound, unbound, denied, unknown, rows, warnings } = summary;
  return [
    `${figure(bound)} of ${counted(subjectsIn(summary), 'subject')} bound`,
    unbound > 0 && `${figure(unbound)} unbound`,
    denied > 0 && `${figure(denied)} denied`,
    unknown > 0 && `${figure(unknown)} unknown`,
    counted(rows, 'row'),
    warnings.length > 0 && counted(warnings.length, 'warning'),
  ]
    .filter(Boolean)
    .join(', ');
}

export async function printBindings(checked: CheckedJob, quiet: boolean): Promise<void> {
  const { job, summary, surveys, onSandbox, passed } = checked;
  const where = onSandbox ? 'sandbox' : summary.servers.map(({ url }) => url).join(', ');
  results.line(`${results.paint('bold', inert(job))} ${results.paint('dim', inert(`→ ${where}`))}`);
  if (!quiet) {
    const withSink = surveys.size > 1;
    const withRoute = checked.subjects.some(routeText);
    const table = new Table([
      ...(withSink ? [{ title: 'sink' }] : []),
      ...['subject', 'rows', 'stream', 'pattern', 'duplicate window'].map((title) => ({
        title,
        alignRight: title === 'rows',
      })),
      ...(withRoute ? [{ title: 'route' }] : []),
    ]);
    await inTurns(checked.subjects, (some) =>
      table.print(
        some.map((binding) => [
          ...(withSink ? [{ text: binding.sink }] : []),
          ...cellsOf(binding),
          ...(withRoute ? [{ text: routeText(binding) }] : []),
        ]),
      ),
    );
    results.line();
    printExplanations(checked);
    for (const { code, message, next = '' } of summary.warnings) printWarning(`${message} ${next} [${code}]`);
  }
  if (summary.failure) printFailure(summary.failure, job);
  const isInDoubt = summary.unknown > 0 && summary.unbound + summary.denied === 0;
  const word = isInDoubt ? results.paint('yellow', '? Not checked') : verdictWord(passed);
  results.line(`${word}  ${totalsText(summary)}. No row was sent.`);
}
