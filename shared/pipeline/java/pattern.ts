import { quoteShort } from '../../message/subject';
import { failureOf } from '../../run/failure';
import { RowError } from '../transform';

// Java's regular expressions, run as JavaScript's. The two agree on most syntax, and this rewrites the rest.

const posixClasses: Readonly<Record<string, string>> = {
  Lower: 'a-z',
  Upper: 'A-Z',
  ASCII: '\\0-\\x7f',
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  Punct: '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e',
  Graph: '\\x21-\\x7e',
  Print: '\\x20-\\x7e',
  Blank: ' \\t',
  Cntrl: '\\0-\\x1f\\x7f',
  XDigit: '0-9a-fA-F',
  Space: ' \\t-\\r',
};
const shortClasses: Readonly<Record<string, string>> = {
  s: ' \\t-\\r',
  h: ' \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000',
  v: '\\n-\\r\\x85\\u2028\\u2029',
};
const lineEnd = '[\\n\\r\\x85\\u2028\\u2029]';
const textEnd = '(?![\\s\\S])';
/** Without the flag m, Java's `$` also matches before a last line end. */
const beforeLastLineEnd = `(?=(?:\\r\\n|${lineEnd})?${textEnd})`;
const otherEscapes: Readonly<Record<string, string>> = {
  A: '(?<![\\s\\S])',
  z: textEnd,
  Z: beforeLastLineEnd,
  R: `(?:\\r\\n|[${shortClasses.v}])`,
  a: '\\x07',
  e: '\\x1b',
};

const token =
  /\\Q[^]*?(?:\\E|$)|\\[pP](?:\{[^}]*\}|\w)|\\x\{\w+\}|\\0[0-7]{1,3}|\\[^]|\[\^?\]?|&&|\(\?(?:<\w+>|<?[=!]|[:>])|(?:[*+?]|\{\d+,?\d*\})[+?]?|[^]/gu;

const literal = (text: string): string =>
  text.replace(/[^\p{L}\p{N}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

function property(written: string): string {
  const name = written.slice(2).replace(/[{}]/g, '');
  if (Object.hasOwn(posixClasses, name)) return `[${written[1] === 'P' ? '^' : ''}${posixClasses[name]}]`;
  const bare = name.replace(/^Is/, '');
  const isScript =
    bare !== name && !/^(\w\w?|Alphabetic|Letter|Lowercase|Uppercase|Punctuation|White_Space)$/.test(bare);
  return `${written.slice(0, 2)}{${isScript ? 'Script=' : ''}${bare}}`;
}

function escape(written: string): string {
  const letter = written.charAt(1);
  if (letter === 'Q') return literal(written.slice(2).replace(/\\E$/, ''));
  if (/^\\[pP]./.test(written)) return property(written);
  if (written.startsWith('\\x{')) return `\\u${written.slice(2)}`;
  if (/^\\0./.test(written)) return literal(String.fromCharCode(parseInt(written.slice(2), 8)));
  const range = shortClasses[letter.toLowerCase()];
  if (range) return `[${/[A-Z]/.test(letter) ? '^' : ''}${range}]`;
  return otherEscapes[letter] ?? (/[a-z\d]/i.test(letter) ? written : literal(written.slice(1)));
}

/** A class becomes `[[items]]`, so that `&&` can split it into the operands that JavaScript wants. */
function inClass(written: string, previous: string, next: string): string {
  if (written === '&&') return ']&&[';
  const isRangeDash =
    written === '-' &&
    !/^(\[\^?|&&|\\[dwshvp].*)$/i.test(previous) &&
    next !== ']' &&
    !/^\\[dwshvp]/i.test(next);
  return isRangeDash ? written : literal(written);
}

function translate(source: string, flags: string): string {
  const tokens = source.match(token) ?? [];
  let depth = 0;
  const translated = tokens.map((written, at) => {
    if (written.startsWith('\\')) return escape(written);
    if (written.startsWith('['))
      return ++depth && `${written.replace(']', '')}[${written.endsWith(']') ? '\\]' : ''}`;
    if (written === ']' && depth > 0) return depth-- && ']]';
    if (depth > 0) return inClass(written, tokens[at - 1] ?? '', tokens[at + 1] ?? '');
    if (written === '$' && !flags.includes('m')) return beforeLastLineEnd;
    if (written === ']' || written === '}') return literal(written);
    // JavaScript has no possessive repeats or atomic groups. Plain ones match the same, unless they can backtrack.
    return written === '(?>' ? '(?:' : written.replace(/(?<=[*+?}])\+$/, '');
  });
  return translated.join('');
}

const mostRemembered = 200;
const remembered = new Map<string, RegExp>();

/** A global pattern, which `whole` makes match all of a text or nothing. Throws `RowError` for one that is not valid. */
export function javaPattern(written: string, givenFlags = '', whole = false): RegExp {
  const key = `${givenFlags} ${whole} ${written}`;
  let pattern = remembered.get(key);
  if (!pattern) {
    const [inline = '', inlineFlags = ''] = /^\(\?([imsuU]+)\)/.exec(written) ?? [];
    const flags = [...new Set(givenFlags + inlineFlags.replace(/u/gi, ''))].join('');
    const source = translate(written.slice(inline.length), flags);
    try {
      pattern = new RegExp(source, `gv${flags}`);
      if (whole) pattern = new RegExp(`${otherEscapes.A}(?:${source})${textEnd}`, pattern.flags);
    } catch (error) {
      throw new RowError(
        `${quoteShort(written)} is not a regular expression that Sinkbench can run: ${failureOf(error).message.split(': ').at(-1)}.`,
      );
    }
    if (remembered.size >= mostRemembered) remembered.clear();
    remembered.set(key, pattern);
  }
  pattern.lastIndex = 0;
  return pattern;
}

export const matchesWhole = (written: string, text: string): boolean =>
  javaPattern(written, '', true).test(text);

export const groupCountOf = ({ source, flags }: RegExp): number =>
  (new RegExp(`${source}|`, flags).exec('')?.length ?? 1) - 1;

/** In Java's replacement text, `$1` and `${name}` are groups, and a backslash makes the next character plain. */
function expand(replacement: string, match: RegExpMatchArray): string {
  return replacement.replace(
    /\\([^])|\$\{(\w+)\}|\$(\d+)|[$\\]/g,
    (written, plain?: string, name?: string, digits: string = '') => {
      if (plain !== undefined) return plain;
      if (name !== undefined && match.groups && name in match.groups) return match.groups[name] ?? '';
      let length = digits.length;
      while (length > 1 && Number(digits.slice(0, length)) >= match.length) length--;
      const group = Number(digits.slice(0, length) || NaN);
      if (group < match.length) return (match[group] ?? '') + digits.slice(length);
      throw new RowError(`The replacement's ${written} names no group of the pattern.`);
    },
  );
}

export function javaReplace(text: string, pattern: RegExp, replacement: string, onlyFirst = false): string {
  let [result, copiedTo] = ['', 0];
  for (const match of text.matchAll(pattern)) {
    result += text.slice(copiedTo, match.index) + expand(replacement, match);
    copiedTo = match.index + match[0].length;
    if (onlyFirst) break;
  }
  return result + text.slice(copiedTo);
}

/** `String.split`. With a limit, the last piece takes the rest. Without one, empty pieces at the end are dropped. */
export function javaSplit(text: string, pattern: RegExp, limit = Infinity): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: separator, index } of text.matchAll(pattern)) {
    if (pieces.length >= limit - 1) break;
    if (index === 0 && separator === '') continue;
    pieces.push(text.slice(start, index));
    start = index + separator.length;
  }
  if (pieces.length === 0) return [text];
  pieces.push(text.slice(start));
  while (limit === Infinity && pieces.at(-1) === '') pieces.pop();
  return pieces;
}
