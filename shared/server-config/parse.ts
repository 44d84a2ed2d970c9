import { FailureError, failureOf } from '../run/failure';
import { lineAt } from '../text/range';

// Reads the syntax of nats-server.conf, which is neither JSON nor HOCON.

/** A variable that has no value here. That matters only if the sandbox needs the setting. */
export class UnsetVariable {
  constructor(
    readonly name: string,
    readonly place: string,
  ) {}
}

export type ConfigMap = Map<string, ServerValue>;
export type ServerValue = string | number | boolean | UnsetVariable | ServerValue[] | ConfigMap;

export interface ConfigFile {
  /** As messages name it. */
  readonly name: string;
  readonly text: string;
  /** Throws `FailureError` when the file cannot be read. */
  include(name: string): ConfigFile;
}

const deepest = 100;
const mostIncludes = 1000;
const escapes: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', '"': '"', '\\': '\\' };

function numberOf(digits: string, suffix = ''): number | string {
  if (suffix === '') return Number(digits);
  const unit = /^([kmgtpe])(b|i|ib)?$/.exec(suffix.toLowerCase());
  return unit
    ? Number(digits) * (unit[2] ? 1024 : 1000) ** ('kmgtpe'.indexOf(unit[1] ?? '') + 1)
    : digits + suffix;
}

/** What the files of one config share while they are read. */
interface Reading {
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The names of the keys that served as variables. */
  readonly variables: Set<string>;
  includes: number;
}

class Parser {
  private at = 0;
  private readonly scopes: ConfigMap[] = [];

  constructor(
    private readonly file: ConfigFile,
    private readonly reading: Reading,
    private depth: number,
  ) {}

  parseFile(): ConfigMap {
    const map: ConfigMap = new Map();
    this.scopes.push(map);
    for (this.skipBlank(); this.at < this.file.text.length; this.skipBlank()) {
      if (this.take(/\{/y)) this.members(map, /\}|$/y);
      else {
        this.member(map);
        this.endValue(/[,;}\r\n]|$/y);
      }
    }
    return map;
  }

  private get place(): string {
    return `${this.file.name}, line ${lineAt(this.file.text, this.at)}`;
  }

  private fail(reason: string): never {
    throw new FailureError({ code: 'bad-server-config', message: `${this.place}: ${reason}` });
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.file.text) ?? undefined;
    this.at += match?.[0].length ?? 0;
    return match;
  }

  private skipBlank(): void {
    while (this.take(/\s+|(?:#|\/\/)[^\r\n]*/y));
  }

  private endValue(ending: RegExp): void {
    this.take(/[ \t]*(?:(?:#|\/\/)[^\r\n]*)?/y);
    if (!this.take(ending))
      this.fail(
        this.at < this.file.text.length
          ? `${JSON.stringify(this.file.text.charAt(this.at))} cannot follow a value. Put a value with spaces in quotes.`
          : 'The file ends inside a block or a list.',
      );
  }

  /** Reads up to the closing brace, and past it. The server lets a brace at the top level go unclosed. */
  private members(map: ConfigMap, closing: RegExp): void {
    for (this.skipBlank(); !this.take(closing); this.skipBlank()) {
      this.member(map);
      this.endValue(/[,;\r\n]|(?=\})/y);
    }
  }

  private member(map: ConfigMap): void {
    const included = this.take(/include[ \t]+(?:"([^"]*)"|'([^']*)'|([^\s;}'"[{(\d\\-][^\s;}']*))/iy);
    if (included) return this.include(map, included[1] ?? included[2] ?? included[3] ?? '');
    const key =
      this.take(/"([^"]*)"|'([^']*)'|([^\s=:\]"'][^\s=:]*)/y) ??
      this.fail('A key or a closing brace is missing here.');
    this.take(this.scopes.length > 1 ? /\s*[=:]?\s*/y : /\s*[=:]?[ \t]*/y);
    map.set(key[1] ?? key[2] ?? key[0], this.value());
  }

  /** An included file does not see the variables of the one that includes it. */
  private include(map: ConfigMap, name: string): void {
    if (this.depth > deepest || ++this.reading.includes > mostIncludes)
      this.fail('The files include each other without end.');
    let file: ConfigFile;
    try {
      file = this.file.include(name);
    } catch (error) {
      this.fail(failureOf(error).message);
    }
    for (const [key, value] of new Parser(file, this.reading, this.depth + 1).parseFile())
      map.set(key, value);
  }

  private value(): ServerValue {
    if (++this.depth > deepest) this.fail(`It is nested over ${deepest} deep.`);
    const value = this.take(/\[/y) ? this.list() : this.take(/\{/y) ? this.map() : this.scalar();
    this.depth--;
    return value;
  }

  private map(): ConfigMap {
    const map: ConfigMap = new Map();
    this.scopes.push(map);
    this.members(map, /\}/y);
    this.scopes.pop();
    return map;
  }

  private list(): ServerValue[] {
    const items: ServerValue[] = [];
    for (this.skipBlank(); !this.take(/\]/y); this.skipBlank()) {
      if (this.take(/,|$/y)) this.fail('An item or a closing bracket is missing here.');
      items.push(this.value());
      this.endValue(/[,\r\n]|(?=\])/y);
    }
    return items;
  }

  private unescaped(text: string): string {
    return text.replace(/(?:\\x[\da-fA-F]{2})+|\\([^]?)/g, (bytes, letter?: string) =>
      letter === undefined
        ? new TextDecoder().decode(Uint8Array.from(bytes.split('\\x').slice(1), (hex) => parseInt(hex, 16)))
        : (escapes[letter] ?? this.fail(`\\${letter} is not an escape. Write \\\\ for a backslash.`)),
    );
  }

  private scalar(): ServerValue {
    const raw = this.take(/'([^']*)'|\(([^]*?\n)\)(?=\n|$)/y);
    if (raw) return raw[1] ?? raw[2] ?? '';
    const quoted = this.take(/"((?:[^"\\]|\\[^])*)"/y);
    if (quoted) return this.unescaped(quoted[1] ?? '');
    const number = this.take(
      /(-?\d+)([kmgtpe][bi]*)(?=[\s},;]|$)|(\d+(?=[\s},;]|$)|-\d+(?![\d.kmgtpe])|-?\d+\.\d+(?![\d.]))/iy,
    );
    if (number) return numberOf(number[1] ?? number[0], number[2]);
    const dotted = this.take(/-?\d+\.\d+\.[\d.:-]*|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/y);
    if (dotted) return dotted[0];
    if (this.take(/(?=["'(])/y)) this.fail('This quote or bracket is never closed.');
    if (this.take(/(?=[.\r\n]|-(?!\d)|\d+[-.]|$)/y))
      this.fail('A value is missing here, or it needs quotes.');
    const word = this.take(/((?:[^\s;,\]}'\\]|\\[^])*)('?)/y)?.[1] ?? '';
    if (word.includes('\\')) return this.unescaped(word);
    if (/^(true|false|on|off|yes|no)$/i.test(word)) return /^(true|on|yes)$/i.test(word);
    // A bcrypt hash starts like a variable.
    return word.startsWith('$') && !word.startsWith('$2a$') ? this.variable(word.slice(1)) : word;
  }

  private variable(name: string): ServerValue {
    const own = this.scopes.findLast((scope) => scope.has(name))?.get(name);
    if (own !== undefined) this.reading.variables.add(name);
    const text = own === undefined ? this.reading.environment[name] : undefined;
    try {
      const reading = { ...this.reading, environment: {} };
      return (
        own ??
        (text
          ? new Parser({ ...this.file, text: `value = ${text}` }, reading, this.depth)
              .parseFile()
              .get('value')
          : undefined) ??
        new UnsetVariable(name, this.place)
      );
    } catch {
      // The reason might quote the variable's value, which is often a secret.
      return new UnsetVariable(name, this.place);
    }
  }
}

/** Throws `FailureError` with the file and the line of a syntax error. `variables` names the keys that served as variables. */
export function parseServerConfig(
  file: ConfigFile,
  environment: Reading['environment'],
): { config: ConfigMap; variables: ReadonlySet<string> } {
  const reading = { environment, variables: new Set<string>(), includes: 0 };
  return { config: new Parser(file, reading, 0).parseFile(), variables: reading.variables };
}
