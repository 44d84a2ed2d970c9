import type { Range } from '../../text/range';
import type { Findings } from '../findings';
import { checkNesting } from '../limits';
import type { KeyNode, SubstitutionNode } from './tree';
import type { ConfigString } from '../value';
import { endOfNumberRun, endOfWord, isSpace, startsComment } from './words';

const escapes = new Map(
  Object.entries({ '"': '"', '\\': '\\', '/': '/', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }),
);

/** Reads the pieces that do not nest: white space, comments, quoted text, keys and substitutions. */
export class Scanner {
  at = 0;
  readonly comments: Range[] = [];
  /** Rows repeat a few one-word keys many thousand times, so they share their paths. */
  private readonly plainKeys = new Map<string, KeyNode['path']>();

  constructor(
    readonly text: string,
    readonly findings: Findings,
  ) {}

  /** The next character, or the empty string at the end. */
  peek(): string {
    // Reading past the end even once would slow every later read down.
    return this.at < this.text.length ? this.text.charAt(this.at) : '';
  }

  isAtEntryEnd(): boolean {
    const next = this.peek();
    return next === ',' || next === '\n' || next === '}' || next === ']' || next === '';
  }

  here(): Range {
    return { start: this.at, end: Math.min(this.at + 1, this.text.length) };
  }

  take(expected: string): boolean {
    if (!this.text.startsWith(expected, this.at)) return false;
    this.at += expected.length;
    return true;
  }

  skipSpaces(): void {
    const { text } = this;
    let { at } = this;
    while (at < text.length && isSpace(text.charCodeAt(at))) at++;
    this.at = at;
  }

  /** Skips white space, line ends and comments, and tells whether a line ended. */
  skipBlank(): boolean {
    let lineEnded = false;
    for (;;) {
      this.skipSpaces();
      if (this.peek() === '\n') {
        lineEnded = true;
        this.at++;
      } else if (this.at < this.text.length && startsComment(this.text, this.at)) this.skipComment();
      else return lineEnded;
    }
  }

  private skipComment(): void {
    const start = this.at;
    const lineFeed = this.text.indexOf('\n', start);
    this.at = lineFeed < 0 ? this.text.length : lineFeed;
    // The parser looks ahead and comes back, so it may pass a comment twice.
    if (start <= (this.comments.at(-1)?.start ?? -1)) return;
    this.comments.push({ start, end: this.text[this.at - 1] === '\r' ? this.at - 1 : this.at });
  }

  quoted(): ConfigString {
    const start = this.at;
    const isRaw = this.text[start + 1] === '"' && this.take('"""');
    const value = isRaw ? this.rawText(start) : this.escapedText(start);
    return { kind: 'string', start, end: this.at, origin: 'literal', value, quoted: true };
  }

  private rawText(start: number): string {
    const close = this.text.indexOf('"""', this.at);
    if (close < 0) {
      this.findings.error(
        { start, end: this.at },
        'unclosed-string',
        'This text never ends. Close it with """.',
      );
      this.at = this.text.length;
      return this.text.slice(start + 3);
    }
    this.at = close + 3;
    while (this.peek() === '"') this.at++;
    return this.text.slice(start + 3, this.at - 3);
  }

  private escapedText(start: number): string {
    const { text } = this;
    let value = '';
    let copiedTo = start + 1;
    for (let at = copiedTo; ; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 10;
      if (code === 0x22) {
        this.at = at + 1;
        return value + text.slice(copiedTo, at);
      }
      if (code === 0x5c) {
        this.at = at;
        value += text.slice(copiedTo, at) + this.escape();
        copiedTo = this.at;
        at = copiedTo - 1;
      } else if (code === 10 || (code === 13 && text[at + 1] === '\n')) {
        this.at = at;
        this.findings.error(
          { start, end: at },
          'unclosed-string',
          'This quoted text is not closed on its line. Add the closing quote, or use """ for several lines.',
        );
        return value + text.slice(copiedTo, at);
      } else if (code < 0x20) {
        const range = { start: at, end: at + 1 };
        this.findings.error(
          range,
          'control-character',
          'Quoted text cannot hold a raw tab or control character. Write it as an escape, such as \\t.',
          { title: 'Escape it', edits: [{ ...range, text: JSON.stringify(text[at]).slice(1, -1) }] },
        );
      }
    }
  }

  private escape(): string {
    const backslash = this.here();
    this.at++;
    const simple = escapes.get(this.peek());
    if (simple !== undefined) {
      this.at++;
      return simple;
    }
    const unicode = /^u([\da-fA-F]{4})/.exec(this.text.slice(this.at, this.at + 5))?.[1];
    if (unicode !== undefined) {
      this.at += 5;
      return String.fromCharCode(parseInt(unicode, 16));
    }
    this.findings.error(
      backslash,
      'bad-escape',
      'A backslash starts an escape such as \\n or \\u00e9. Write \\\\ for the backslash itself.',
      { title: 'Double the backslash', edits: [{ ...backslash, text: '\\\\' }] },
    );
    return '\\';
  }

  /** Reads the words and quoted texts on this line as one key. */
  key(): KeyNode | undefined {
    const start = this.at;
    const end = endOfWord(this.text, start);
    const written = this.text.slice(start, end);
    const known = this.plainKeys.get(written);
    this.at = end;
    this.skipSpaces();
    const isWhole = this.peek() !== '"' && endOfWord(this.text, this.at) === this.at;
    this.at = known && isWhole ? end : start;
    if (known && isWhole) return { start, end, path: known };
    const key = this.anyKey();
    if (key && isWhole && this.plainKeys.size < 1000) this.plainKeys.set(written, key.path);
    return key;
  }

  private anyKey(): KeyNode | undefined {
    const { text } = this;
    const start = this.at;
    let end = start;
    let parents: string[] | undefined;
    let name: string | undefined;
    for (; ; this.skipSpaces()) {
      const pieceStart = this.at;
      const isQuoted = this.peek() === '"';
      if (!isQuoted) this.at = endOfWord(text, pieceStart);
      if (!isQuoted && this.at === pieceStart) break;
      let piece = isQuoted ? this.quoted().value : text.slice(pieceStart, this.at);
      if (pieceStart > end) name = (name ?? '') + text.slice(end, pieceStart);
      // A dash that could belong to a number is no part of an arrow, which is why `a -> b` is one key.
      let arrow = isQuoted ? -1 : piece.indexOf('->', endOfNumberRun(piece, 0));
      for (; arrow >= 0; arrow = piece.indexOf('->')) {
        if (name === undefined && arrow === 0) this.emptyName(start);
        (parents ??= []).push((name ?? '') + piece.slice(0, arrow));
        checkNesting(parents.length, { start, end: this.at });
        name = undefined;
        piece = piece.slice(arrow + 2);
      }
      if (isQuoted || piece !== '') name = (name ?? '') + piece;
      end = this.at;
    }
    this.at = end;
    if (end === start) return undefined;
    if (name === undefined) this.emptyName(start);
    const path: [string, ...string[]] = [name ?? ''];
    if (parents) path.unshift(...parents);
    return { start, end, path };
  }

  private emptyName(start: number): void {
    this.findings.error(
      { start, end: this.at },
      'bad-key',
      '"->" needs a name on each side. Add the name, or put the key in quotes.',
    );
  }

  substitution(): SubstitutionNode {
    const start = this.at;
    this.at += 2;
    const optional = this.take('?');
    this.skipSpaces();
    const key = this.key();
    this.skipSpaces();
    if (!key || !this.take('}')) this.badSubstitution(start, key !== undefined && this.peek() === ':');
    return { kind: 'substitution', start, end: this.at, path: key?.path ?? [''], optional };
  }

  private badSubstitution(start: number, hasDefault: boolean): void {
    while (!'}\n'.includes(this.peek())) this.at++;
    const closed = this.take('}');
    const range = { start, end: this.at };
    if (!hasDefault || !closed) {
      this.findings.error(range, 'bad-substitution', 'This substitution is malformed. Write it as ${name}.');
      return;
    }
    this.findings.error(
      range,
      'unquoted-default',
      'A variable with a default works only inside quotes. Write it as "${name:default}".',
      { title: 'Put it in quotes', edits: [start, this.at].map((at) => ({ start: at, end: at, text: '"' })) },
    );
  }
}
