import type { Diagnostic } from '../../text/diagnostic';
import { Findings } from '../findings';
import { checkNesting, checkTextSize, LimitError } from '../limits';
import { Scanner } from './scanner';
import { checkStrictJson } from './strict-json';
import { isScalar, spellingOf } from './tree';
import type { FieldNode, IncludeNode, KeyNode, ListNode, MemberNode, ObjectNode } from './tree';
import type { PartNode, Tree, ValueNode } from './tree';
import { quotingFix, recoverUnquoted } from './unquoted';
import { endOfWord, scalarOfWord, startsComment } from './words';

interface Parsed {
  readonly tree: Tree;
  readonly diagnostics: readonly Diagnostic[];
}

/** Always gives a tree: after an error it holds the best guess at what was meant. */
export function parse(text: string, syntax: Tree['syntax']): Parsed {
  const findings = new Findings();
  try {
    checkTextSize(text);
    if (syntax === 'hocon') warnOfCarriageReturns(text, findings);
    const parser = new Parser(text, findings);
    const tree = { text, syntax, root: parser.root(), comments: parser.comments };
    if (syntax === 'json' && !findings.hasError) checkStrictJson(tree, findings);
    return { tree, diagnostics: findings.all };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const root: ObjectNode = { kind: 'object', start: 0, end: text.length, members: [], brackets: 'none' };
    return { tree: { text, syntax, root, comments: [] }, diagnostics: [error.diagnostic] };
  }
}

/** Editors show such a file as lines, but to the parser it is one: its first comment swallows the rest. */
function warnOfCarriageReturns(text: string, findings: Findings): void {
  const start = text.includes('\n') ? -1 : text.indexOf('\r');
  if (start < 0) return;
  findings.warning(
    { start, end: start + 1 },
    'cr-line-ends',
    'The lines of this file end in CR alone, so SeaTunnel reads it as one line. Save it with LF or CRLF line ends.',
  );
}

const includeTarget = /(required\(\s*)?(?:(file|url|classpath)\(\s*)?(?=")/y;
const fieldStart = /[\w.-]+[ \t]*(?:=|\{|:\s)/y;

class Parser extends Scanner {
  /** The closing bracket of each object and list that is open. */
  private readonly closers: string[] = [];
  private openLists = 0;

  root(): ObjectNode {
    this.skipBlank();
    if (this.peek() === '[') {
      this.findings.error(
        this.here(),
        'root-list',
        'A job is an object, not a list. Start with a block such as env { }.',
      );
      this.list();
    } else if (this.peek() === '{') {
      const root = this.object();
      this.skipBlank();
      if (this.peek() !== '') {
        this.findings.error(
          this.here(),
          'trailing-text',
          "Text follows the job's closing brace. Move it inside.",
        );
      }
      return root;
    }
    const members = this.entries<MemberNode>('', (previous) => this.member(previous));
    return { kind: 'object', start: 0, end: this.text.length, members, brackets: 'none' };
  }

  private object(): ObjectNode {
    const start = this.open('}');
    const members = this.entries<MemberNode>('}', (previous) => this.member(previous));
    const brackets = this.close(start, '}');
    return { kind: 'object', start, end: this.at, members, brackets };
  }

  private list(): ListNode {
    const start = this.open(']');
    this.openLists++;
    const items = this.entries<ValueNode>(']', () => this.value());
    this.openLists--;
    const brackets = this.close(start, ']');
    return { kind: 'list', start, end: this.at, items, brackets };
  }

  private open(closer: string): number {
    if (this.closers.push(closer) > 1) checkNesting(this.closers.length, this.here());
    return this.at++;
  }

  private close(start: number, closer: string): ListNode['brackets'] {
    this.closers.pop();
    if (this.take(closer)) return 'both';
    const message = `This "${this.text.charAt(start)}" is never closed. Add the "${closer}" that ends it.`;
    this.findings.error({ start, end: start + 1 }, 'unclosed-bracket', message);
    return 'unclosed';
  }

  /** Reads up to `closer`, to a bracket that closes something further out, or to the end. */
  private entries<Entry>(closer: string, read: (previous: Entry | undefined) => Entry | undefined): Entry[] {
    const entries: Entry[] = [];
    let commaAllowed = false;
    let separated = true;
    for (;;) {
      if (this.skipBlank()) separated = true;
      const next = this.peek();
      // A copy has no spare capacity, which would double the memory of many short rows.
      if (next === closer || next === '') return entries.slice();
      if (next === ',') {
        if (!commaAllowed) this.stray('stray-comma', 'No value comes before this comma. Remove it.');
        commaAllowed = false;
        separated = true;
        this.at++;
      } else if (next === '}' || next === ']') {
        if (this.closers.includes(next)) return entries;
        this.stray(
          'stray-bracket',
          `This "${next}" closes nothing. Remove it, or add the bracket that opens it.`,
        );
        this.at++;
      } else {
        if (!separated) {
          this.findings.error(this.here(), 'missing-comma', 'A comma or a new line is missing before this.');
        }
        const entry = read(entries[entries.length - 1]);
        if (entry) entries.push(entry);
        commaAllowed = true;
        separated = false;
      }
    }
  }

  private stray(code: string, message: string): void {
    this.findings.error(this.here(), code, message, {
      title: 'Remove it',
      edits: [{ ...this.here(), text: '' }],
    });
  }

  private member(previous: MemberNode | undefined): MemberNode | undefined {
    const start = this.at;
    if (
      this.peek() === 'i' &&
      this.text.startsWith('include', start) &&
      endOfWord(this.text, start) === start + 7
    )
      return this.include();
    const key = this.key();
    if (!key)
      return this.skipBadMember('A key is expected here. A key that holds punctuation needs double quotes.');
    const lineEnded = this.skipBlank();
    const separator = this.separator();
    if (separator === '' && this.peek() !== '{') {
      if (!lineEnded && !this.isAtEntryEnd()) {
        return this.skipBadMember(
          '"=" or "{" is expected here. A key that holds punctuation needs double quotes.',
        );
      }
      this.at = key.end;
      this.reportLoneKey(key, previous);
      return this.withoutValue(key, separator);
    }
    const separatorEnd = this.at;
    if (separator === '+=' && this.openLists > 0) {
      const range = { start: separatorEnd - 2, end: separatorEnd };
      this.findings.error(
        range,
        'append-in-list',
        '"+=" does not work inside a list. Write the whole value with "=".',
      );
    }
    const value = this.skipBlank() && this.startsField() ? undefined : this.value();
    if (value) return { kind: 'field', start, end: value.end, key, separator, value };
    this.at = separatorEnd;
    this.findings.error(
      { start, end: separatorEnd },
      'missing-value',
      `A value is missing after "${separator}".`,
    );
    return this.withoutValue(key, separator);
  }

  private separator(): FieldNode['separator'] {
    const next = this.peek();
    if (next !== '=' && next !== ':') return this.take('+=') ? '+=' : '';
    this.at++;
    return next;
  }

  /** A value may stand on the line after its key, but the next setting is not that value. */
  private startsField(): boolean {
    fieldStart.lastIndex = this.at;
    return fieldStart.test(this.text);
  }

  private withoutValue(key: KeyNode, separator: FieldNode['separator']): FieldNode {
    const value: ValueNode = { kind: 'missing', start: this.at, end: this.at };
    return { kind: 'field', start: key.start, end: this.at, key, separator, value };
  }

  private reportLoneKey(key: KeyNode, previous: MemberNode | undefined): void {
    const before = previous?.kind === 'field' ? previous.value : undefined;
    const cutAtComma = before?.kind === 'string' && /^, *$/.test(this.text.slice(before.end, key.start));
    if (cutAtComma && !before.quoted && /[<(]/.test(before.value)) {
      const range = { start: before.start, end: key.end };
      const fix = quotingFix(this.text, range, 'Put the value in quotes');
      this.findings.error(
        range,
        'unquoted-comma',
        'A comma ends an unquoted value. Put it in double quotes.',
        fix,
      );
    } else {
      this.findings.error(key, 'missing-value', 'This key has no value. Follow it with "= value" or "{ }".');
    }
  }

  private skipBadMember(message: string): undefined {
    this.findings.error(this.here(), 'bad-key', message);
    while (!this.isAtEntryEnd() && !startsComment(this.text, this.at)) {
      if (!this.part()) this.at++;
    }
    return undefined;
  }

  private include(): IncludeNode | undefined {
    const start = this.at;
    this.at += 'include'.length;
    this.skipBlank();
    includeTarget.lastIndex = this.at;
    const target = includeTarget.exec(this.text);
    if (!target) {
      this.at = start;
      return this.skipBadMember(
        'include takes a file name in double quotes. As a key, write it as "include".',
      );
    }
    const [opening, required, source] = target;
    this.at += opening.length;
    const name = this.quoted().value;
    const closed = [required, source].every((wrapper) => {
      if (wrapper === undefined) return true;
      this.skipSpaces();
      return this.take(')');
    });
    const range = { start, end: this.at };
    if (!closed) this.findings.error(range, 'unclosed-bracket', 'This include is never closed. Add its ")".');
    if ((source ?? 'file') !== 'file' || /^[a-z][a-z\d+.-]+:\//i.test(name)) {
      this.findings.error(
        range,
        'include-not-local',
        'An include reads local files only. Give the path of a file.',
      );
    }
    return { kind: 'include', ...range, name, required: required !== undefined };
  }

  private value(): ValueNode | undefined {
    const start = this.at;
    const first = this.part();
    if (first) this.skipSpaces();
    if (this.isAtEntryEnd()) return first;
    let others: PartNode[] | undefined;
    for (let last = first; last;) {
      this.skipSpaces();
      last = this.part();
      if (last) (others ??= []).push(last);
    }
    if (startsComment(this.text, this.at)) this.warnOfCutWord(others?.at(-1) ?? first);
    else if (!this.isAtEntryEnd()) return recoverUnquoted(this, start);
    return first && others ? this.joined(start, [first, ...others]) : first;
  }

  private part(): PartNode | undefined {
    const start = this.at;
    const next = this.peek();
    if (next === '"') return this.quoted();
    if (next === '{') return this.object();
    if (next === '[') return this.list();
    if (next === '$' && this.text[start + 1] === '{') return this.substitution();
    this.at = endOfWord(this.text, start);
    return this.at > start ? scalarOfWord(this.text.slice(start, this.at), start) : undefined;
  }

  private joined(start: number, parts: readonly PartNode[]): ValueNode {
    const end = parts.at(-1)?.end ?? start;
    if (!parts.every(isScalar)) return { kind: 'concatenation', start, end, parts };
    const value = parts
      .map((part, index) => this.text.slice(parts[index - 1]?.end ?? start, part.start) + spellingOf(part))
      .join('');
    const quoted = parts.some((part) => part.kind === 'string' && part.quoted);
    return { kind: 'string', start, end, origin: 'literal', value, quoted };
  }

  private warnOfCutWord(word: PartNode | undefined): void {
    if (word?.kind !== 'string' || word.quoted || word.end !== this.at) return;
    if (!/^(#|\/\/)\S/.test(this.text.slice(this.at, this.at + 3))) return;
    this.findings.warning(
      word,
      'comment-cuts-value',
      'A comment starts in the middle of this word and cuts it short. Put the whole value in double quotes.',
    );
  }
}
