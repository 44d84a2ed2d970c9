import { isAbsolute, relative } from 'node:path';
import { maskText, type Secrets } from '../../shared/job/secrets/secrets';
import type { Diagnostic } from '../../shared/text/diagnostic';
import { inert } from '../../shared/text/inert';
import { notes } from './terminal';

const colours = { error: 'red', warning: 'yellow', note: 'cyan' } as const;

const frameWidth = 120;

interface Place {
  readonly line: number;
  readonly column: number;
}

/** Each diagnostic with its line and column, both from 1, in the order of the text. */
export function placed(text: string, diagnostics: readonly Diagnostic[]): (Diagnostic & Place)[] {
  let line = 1;
  let lineStart = text.startsWith('\ufeff') ? 1 : 0;
  let lineEnd = text.indexOf('\n');
  return diagnostics
    .toSorted((a, b) => a.start - b.start)
    .map((diagnostic) => {
      for (; lineEnd >= 0 && lineEnd < diagnostic.start; line++) {
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf('\n', lineStart);
      }
      return { ...diagnostic, line, column: Math.max(1, diagnostic.start - lineStart + 1) };
    });
}

/** As a compiler gives it. A fixture's message says where in that file the fault lies. */
export function locationOf(job: string, { fixture, line, column }: Diagnostic & Place): string {
  if (fixture === undefined) return `${job}:${line}:${column}`;
  return isAbsolute(job) ? fixture : relative('.', fixture);
}

const shown = (text: string): string => inert(text.replaceAll('\t', '  '));

function codeFrame(text: string, { start, end, line, column, severity }: Diagnostic & Place): string {
  const lead = Math.min(column - 1, frameWidth / 2 + 20);
  const before = `${lead < column - 1 ? '…' : ''}${shown(text.slice(start - lead, start))}`;
  const [rest = ''] = text.slice(start, start + frameWidth + 1).split(/\r?\n/, 1);
  const fitting = rest.slice(0, frameWidth - lead);
  const marks = '^'.repeat(Math.max(1, shown(fitting.slice(0, end - start)).length));
  const gutter = (label: string): string => notes.paint('dim', `  ${label.padStart(String(line).length)} |`);
  return [
    `${gutter(String(line))} ${before}${shown(fitting)}${fitting === rest ? '' : '…'}`,
    `${gutter('')} ${' '.repeat(before.length)}${notes.paint(colours[severity], marks)}`,
  ].join('\n');
}

export function printDiagnostics(
  job: { path: string; text: string; secrets: Secrets },
  diagnostics: readonly Diagnostic[],
): void {
  if (diagnostics.length === 0) return;
  const text = maskText(job.text, job.secrets);
  for (const diagnostic of placed(text, diagnostics)) {
    const { severity, message, code } = diagnostic;
    const label = notes.paint(colours[severity], severity);
    notes.line(
      `${inert(locationOf(job.path, diagnostic))}: ${label}: ${inert(message)} ${notes.paint('dim', `[${code}]`)}`,
    );
    // What is about a flag or the whole job has no text to point at.
    if (diagnostic.end > 0) notes.line(codeFrame(text, diagnostic));
  }
}
