import type { BindingCheck } from '../../electron/engine/streams/bindings';
import { jsonLine } from '../../electron/engine/results/json-lines';
import type { BindingSummary, Remedy, SubjectBinding } from '../../shared/streams/binding';
import { spanText } from '../../shared/streams/stream';
import { counted, figure } from '../../shared/text/figures';
import { Table, type Cell } from './table';
import { inert, printFailure, printWarning, results, verdictWord } from './terminal';

interface CheckedJob extends BindingCheck {
  readonly job: string;
  readonly onSandbox: boolean;
  readonly passed: boolean;
}

const mostExplained = 10;
/** Each remedy weighs every pattern, so on a large server only the first unbound subjects get one. */
const mostPatternsWeighed = 200_000;
const linesPerWrite = 2048;

function remedyOf({ surveys, onSandbox }: CheckedJob, { sink, subject }: SubjectBinding): Remedy | undefined {
  return surveys.get(sink)?.remedyFor(subject, !onSandbox);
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
  const { warnings, rows, badRows, bound, unbound, unknown, failure } = summary;
  let weighed = 0;
  const lineOf = (binding: SubjectBinding): string => {
    if (binding.status === 'bound') return jsonLine({ type: 'binding', ...binding, job });
    const remedy =
      binding.status === 'unbound' && weighed < mostPatternsWeighed && remedyOf(checked, binding);
    weighed += surveys.get(binding.sink)?.bindings.length ?? 0;
    const advice = remedy && { nearest: remedy.nearest, command: remedy.command };
    return jsonLine({ type: 'binding', ...binding, stream: null, pattern: null, ...advice, job });
  };
  if (!quiet) {
    await inTurns(checked.subjects, (some) => results.write(some.map(lineOf).join('')));
    results.write(warnings.map((warning) => jsonLine({ type: 'warning', ...warning, job })).join(''));
  }
  const counts = { rows, badRows, bound, unbound, unknown, warnings: warnings.length };
  results.write(jsonLine({ type: 'summary', ...counts, passed, error: failure, job }));
}

function cellsOf(binding: SubjectBinding): Cell[] {
  const start = [{ text: binding.subject }, { text: binding.rows > 0 ? figure(binding.rows) : 'dlq' }];
  if (binding.status === 'unbound') return [...start, { text: '✗ unbound', style: 'red' }];
  if (binding.status !== 'bound') return [...start, { text: '? unknown', style: 'yellow' }];
  const { stream, pattern, duplicateWindowMs } = binding;
  return [
    ...start,
    { text: stream, style: 'green' },
    { text: pattern },
    { text: spanText(duplicateWindowMs * 1e6) },
  ];
}

/** `text` after a label, and on the next line carets under the marked tokens. */
function printMarked(label: string, text: string, marked: readonly number[], note: string): void {
  const tokens = text.split('.').map(inert);
  const marks = tokens.map((token, place) => (marked.includes(place) ? '^' : ' ').repeat(token.length));
  results.line(`  ${label}  ${tokens.join('.')}  ${inert(note)}`.trimEnd());
  if (marked.length > 0) results.line(`           ${results.paint('red', marks.join(' ').trimEnd())}`);
}

function printRemedies(checked: CheckedJob): void {
  const { unbound, failure } = checked.summary;
  // With JetStream off, no pattern or new stream would help.
  if (failure) return;
  for (const binding of checked.subjects.slice(0, Math.min(unbound, mostExplained))) {
    const remedy = remedyOf(checked, binding);
    const nearest = remedy?.nearest ?? [];
    printMarked(results.paint('red', 'unbound'), binding.subject, nearest[0]?.subjectTokens ?? [], '');
    for (const { stream, pattern, patternTokens, difference } of nearest)
      printMarked('nearest', pattern, patternTokens, `of ${stream}. ${difference}`);
    results.line(`  or add   ${inert(remedy?.command ?? '')}\n`);
  }
  if (unbound > mostExplained) results.line(`… and ${figure(unbound - mostExplained)} more unbound.\n`);
}

function totalsText({ bound, unbound, unknown, rows, warnings }: BindingSummary): string {
  return [
    `${figure(bound)} of ${counted(bound + unbound + unknown, 'subject')} bound`,
    unbound > 0 && `${figure(unbound)} unbound`,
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
    const table = new Table([
      ...(withSink ? [{ title: 'sink' }] : []),
      ...['subject', 'rows', 'stream', 'pattern', 'duplicate window'].map((title) => ({
        title,
        alignRight: title === 'rows',
      })),
    ]);
    await inTurns(checked.subjects, (some) =>
      table.print(
        some.map((binding) => [...(withSink ? [{ text: binding.sink }] : []), ...cellsOf(binding)]),
      ),
    );
    results.line();
    printRemedies(checked);
    for (const { code, message, next = '' } of summary.warnings) printWarning(`${message} ${next} [${code}]`);
  }
  if (summary.failure) printFailure(summary.failure, job);
  const word = summary.unknown > 0 ? results.paint('yellow', '? Not checked') : verdictWord(passed);
  results.line(`${word}  ${totalsText(summary)}. Nothing was sent.`);
}
