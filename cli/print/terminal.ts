import { styleText } from 'node:util';
import type { Failure } from '../../shared/run/failure';
import { inert } from '../../shared/text/inert';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Standard output or standard error. Writing to one that has closed is harmless. */
class Channel {
  private readonly closing = new AbortController();
  /** Aborts, with a `Failure` as its reason, when nothing more can be written. */
  readonly closed = this.closing.signal;

  constructor(private readonly stream: NodeJS.WriteStream) {
    stream.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      this.closing.abort(
        code === 'EPIPE' || code === 'ECONNRESET'
          ? {
              code: 'output-closed',
              message: 'The output was closed before the end.',
              next: 'Use --quiet, or write to a file.',
            }
          : {
              code: 'disk-full',
              message: `The output cannot be written: ${message}.`,
              next: 'Free some space.',
            },
      );
    });
  }

  get isTerminal(): boolean {
    return this.stream.isTTY && process.env.TERM !== 'dumb';
  }

  get columns(): number {
    return this.stream.columns || 80;
  }

  /** Whether the reader has fallen behind. */
  get isBackedUp(): boolean {
    return this.stream.writableNeedDrain && !this.closed.aborted;
  }

  paint(style: Style | undefined, text: string): string {
    const hasColour = style && this.isTerminal && this.stream.hasColors();
    return hasColour ? styleText(style, text, { validateStream: false }) : text;
  }

  write(text: string): void {
    if (text !== '' && !this.closed.aborted) this.stream.write(text);
  }

  line(text = ''): void {
    this.write(`${text}\n`);
  }

  /** Resolves once all that was written has been taken, or never can be. */
  drained(): Promise<void> {
    return new Promise((resolve) => {
      if (this.closed.aborted) resolve();
      // A turn later, by when a failed write has been noticed.
      else this.stream.write('', () => setImmediate(resolve));
    });
  }
}

export const results = new Channel(process.stdout);
export const notes = new Channel(process.stderr);

export const verdictWord = (passed: boolean): string =>
  passed ? results.paint('green', '✓ Passed') : results.paint('red', '✗ Failed');

/** The cause of one row's trouble, with the row named once. */
export function printRowFailure(job: string, sink: string | undefined, row: number, failure: Failure): void {
  const message = failure.message.startsWith(`Row ${row}:`)
    ? failure.message
    : `Row ${row}: ${failure.message}`;
  printFailure({ ...failure, message }, sink === undefined ? job : `${job}: ${sink}`);
}

export function printStatus(status: string): void {
  notes.line(notes.paint('dim', inert(status)));
}

export function printWarning(message: string): void {
  notes.line(`${notes.paint('yellow', 'warning')}: ${inert(message)}`);
}

export function printFailure({ code, message, next }: Failure, place?: string): void {
  const head = place === undefined ? '' : `${inert(place)}: `;
  // A service's failure ends with its output, which is read line by line. Any other line end is a user's text.
  const [cause = '', ...output] = code.startsWith('service-') ? message.split('\n') : [message];
  notes.line(`${head}${notes.paint('red', 'error')}: ${inert(cause)} ${notes.paint('dim', `[${code}]`)}`);
  for (const line of output) notes.line(`  ${inert(line)}`);
  if (next) notes.line(`  ${inert(next)}`);
}
