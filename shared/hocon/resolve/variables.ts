import { FailureError } from '../../run/failure';
import type { Range } from '../../text/range';
import type { Surroundings } from '../surroundings';
import type { ConfigString, ConfigValue, Origin } from '../value';

/** Sinks fill these in from the table that feeds them, so they are no variables. */
export const reservedVariables: readonly string[] = [
  'table_name',
  'database_name',
  'schema_name',
  'table_full_name',
  'schema_full_name',
  'primary_key',
  'unique_key',
  'field_names',
];

/** `${name}` or `${name:default}` within quoted text. */
export const quotedVariable = /\$\{([^:{}]+)(?::((?:(?!\$\{)[^}])*))?\}/g;

/** A variable that the job's text uses. Its value is left out: it may be a secret. */
export interface VariableUse {
  readonly name: string;
  /** From `"${name:default}"`. */
  readonly default?: string;
  /** Whether `-i` gives it. */
  readonly set: boolean;
  /** Present when every use takes its value from there, so that `-i` has no effect. */
  readonly suppliedBy?: 'file' | 'environment';
}

export class VariableLog {
  /** Each key on the path of a substitution, in the job or in a file that it includes. */
  readonly substitutedKeys = new Set<string>();
  private readonly byName = new Map<string, VariableUse>();

  constructor(private readonly given: Surroundings['variables']) {}

  get uses(): VariableUse[] {
    return [...this.byName.values()];
  }

  noteQuoted(text: string): void {
    if (!text.includes('${')) return;
    for (const [, name = '', fallback] of text.matchAll(quotedVariable)) {
      if (reservedVariables.includes(name)) continue;
      const first = this.byName.get(name)?.default ?? fallback?.trim();
      this.byName.set(name, {
        name,
        set: this.given.has(name),
        ...(first !== undefined && { default: first }),
      });
    }
  }

  noteUnquoted(name: string, source: Origin | 'file' | undefined): void {
    if (this.byName.has(name)) return;
    const supplied = source === 'file' || source === 'environment';
    this.byName.set(name, { name, set: this.given.has(name), ...(supplied && { suppliedBy: source }) });
  }
}

/** What an unquoted `${name}` finds outside the file: the environment first, then `-i`. */
export function outsideValue(
  name: string,
  { start, end }: Range,
  { environment, variables }: Surroundings,
): ConfigValue | undefined {
  const inherited = Object.hasOwn(environment, name) ? environment[name] : undefined;
  const text = inherited ?? variables.get(name);
  if (text === undefined) return undefined;
  const origin = inherited === undefined ? 'variable' : 'environment';
  const stringOf = (value: string): ConfigString => ({
    kind: 'string',
    start,
    end,
    origin,
    value,
    quoted: true,
  });
  if (origin === 'environment' || !text.startsWith('[') || !text.endsWith(']')) return stringOf(text);
  const items = splitAtCommas(text.slice(1, -1)).map((item) => stringOf(item.replace(/^"(.*)"$/s, '$1')));
  return { kind: 'list', start, end, origin, items };
}

/** Splits at commas outside quotes and brackets, and trims the pieces. */
function splitAtCommas(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let inQuotes = false;
  let brackets = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inQuotes = !inQuotes;
    if (inQuotes) continue;
    if (character === '[') brackets++;
    if (character === ']' && brackets > 0) brackets--;
    if (character !== ',' || brackets > 0) continue;
    pieces.push(text.slice(start, at));
    start = at + 1;
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter((piece) => piece !== '');
}

export function checkVariableName(name: string): void {
  if (reservedVariables.includes(name)) {
    throw new FailureError({
      code: 'reserved-variable',
      message: `The variable name ${name} is reserved: SeaTunnel fills it in from the sink's table.`,
      next: 'Choose another name.',
    });
  }
}

/** Reads the arguments of `-i`. Throws a `FailureError` for a malformed pair or a reserved name. */
export function parseVariables(args: readonly string[]): Map<string, string> {
  const variables = new Map<string, string>();
  for (const pair of args.flatMap(splitAtCommas)) {
    const equals = pair.indexOf('=');
    if (equals < 1) {
      throw new FailureError({
        code: 'bad-variable',
        message: 'A variable given with -i is not of the form name=value.',
        next: 'Write -i name=value. A comma starts the next variable, unless it is inside double quotes or brackets.',
      });
    }
    const name = pair.slice(0, equals);
    checkVariableName(name);
    variables.set(name, pair.slice(equals + 1));
  }
  return variables;
}
