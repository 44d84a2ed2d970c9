import { bytesToHex } from '@noble/hashes/utils';
import murmur from 'murmurhash3js-revisited';
import { quoteShort } from '../../../message/subject';
import type { DataType } from '../../../schema/data-type';
import { utf8, encodable } from '../../../schema/java-text';
import type { Value } from '../../../schema/row';
import { formatValue } from '../../java/moments';
import { javaPattern, javaReplace, javaSplit } from '../../java/pattern';
import { javaText } from '../../java/to-string';
import { type Scope, type Evaluate, type Compiled, typeOf, isTemporal, constant } from '../compiled';
import type { Expression } from '../syntax';
import { refuseRow, type Call, type SqlFunction, special, argumentAt, plain, parameterAt } from './define';

/** SeaTunnel would go on until its memory is full. */
const longestMade = 64 * 2 ** 20;

const bounded = (length: number): number =>
  length > longestMade ? refuseRow('The text would be over the limit of 64 MiB.') : Math.max(0, length);
const byteCount = (text: string): number => utf8(encodable(text)).length;

function murmur64(text: string): bigint {
  return BigInt.asIntN(64, BigInt(`0x${murmur.x64.hash128(utf8(encodable(text))).slice(0, 16)}`));
}

/** A negative `from` searches backwards, and counts from the end. */
function locate(needle: string, text: string, from = 1): number {
  return (
    1 +
    (from < 0
      ? text.length + from < 0
        ? -1
        : text.lastIndexOf(needle, text.length + from)
      : text.indexOf(needle, from - 1))
  );
}

function padded(side: 'padStart' | 'padEnd') {
  return (text: string, length: number, fill: string | undefined): string =>
    text.slice(0, bounded(length))[side](length, fill?.charAt(0) || ' ');
}

function trimmed(fromStart: boolean, fromEnd: boolean) {
  return (text: string, characters: string | undefined): string => {
    const character = characters?.charAt(0) || ' ';
    let [start, end] = [0, text.length];
    while (fromStart && start < end && text[start] === character) start++;
    while (fromEnd && end > start && text[end - 1] === character) end--;
    return text.slice(start, end);
  };
}

function substring(text: string, from: number, length: number | undefined): string | null {
  const start = from === 0 ? 1 : from < 0 ? text.length + from + 1 : from;
  const end = Math.min(length === undefined ? Infinity : start + length, text.length + 1);
  return end > Math.max(start, 1) ? text.slice(Math.max(start, 1) - 1, end - 1) : null;
}

function soundex(text: string): string {
  const codeOf = (letter: string): string =>
    '71237128722455712623718272'.charAt(letter.toUpperCase().charCodeAt(0) - 65);
  const [first, ...rest] = text.match(/[a-z]/gi) ?? [];
  let [code, last] = [first ?? '', first && codeOf(first)];
  for (const digit of rest.map(codeOf)) {
    if (digit <= '6' && digit !== last) code += digit;
    if (digit !== '8') last = digit;
  }
  return code.padEnd(4, '0').slice(0, 4);
}

function flagged(pattern: string, written = ''): RegExp {
  if (/[^icnm]/.test(written)) refuseRow(`The flags ${quoteShort(written)} may hold only i, c, n and m.`);
  const flags = [
    written.lastIndexOf('i') > written.lastIndexOf('c') && 'i',
    written.includes('n') && 's',
    written.includes('m') && 'm',
  ];
  return javaPattern(pattern, flags.filter(Boolean).join(''));
}

/** The text of each argument that is not null. `flattens` takes the items of an array one by one. */
function joinerOf(
  scope: Scope,
  args: readonly Expression[],
  flattens: boolean,
): (...row: [...Parameters<Evaluate>, separator: string]) => string {
  const parts = args
    .map((written) => scope.unchecked(written))
    .map(({ type, evaluate }) => {
      const isList = flattens && type.kind === 'array';
      return { evaluate, isList, print: javaText(isList ? type.element : type) };
    });
  return (values, occasion, separator) => {
    const texts: string[] = [];
    for (const { evaluate, isList, print } of parts) {
      const value = evaluate(values, occasion);
      if (isList && Array.isArray(value))
        texts.push(value.flatMap((item: Value) => (item === null ? [] : [print(item)])).join(separator));
      else if (value !== null) texts.push(print(value));
    }
    return texts.join(separator);
  };
}

const text = (evaluate: Evaluate<string | null>): Compiled => ({ type: typeOf('string'), evaluate });

/** A function of one value of any type. `make` is given that type, and returns the work for a value that is not null. */
function ofAnyValue(
  signature: string,
  meaning: string,
  make: (
    type: DataType,
    scope: Scope,
    call: Call,
  ) => (value: Value, ...row: Parameters<Evaluate>) => string | null,
): SqlFunction {
  return special(signature, meaning, (scope, call) => {
    const { type, evaluate } = argumentAt(scope, call, 0);
    const work = make(type, scope, call);
    return text((values, occasion) => {
      const value = evaluate(values, occasion);
      return value === null ? null : work(value, values, occasion);
    });
  });
}

const regexpSubstring = plain(
  'REGEXP_SUBSTR(text, pattern, position, nth, flags, group)',
  'The first match, or with all six arguments a group of the nth.',
  'string',
  ['text', 'pattern', 'whole?', 'whole?', 'text?', 'whole?'],
  (value, pattern, position = 1, nth = 1, flags, group = 0) => {
    const matcher = new RegExp(flagged(pattern, flags));
    matcher.lastIndex = position - 1;
    return [...value.matchAll(matcher)][Math.max(nth, 1) - 1]?.[group] ?? null;
  },
);

export const textFunctions: readonly SqlFunction[] = [
  plain('LENGTH/CHAR_LENGTH(text)', 'Its length in UTF-16 units.', 'bigint', ['text'], (value) =>
    BigInt(value.length),
  ),
  plain('OCTET_LENGTH(text)', 'Its length in UTF-8 bytes.', 'bigint', ['text'], (value) =>
    BigInt(byteCount(value)),
  ),
  plain('BIT_LENGTH(text)', 'Its length in bits.', 'bigint', ['text'], (value) =>
    BigInt(8 * byteCount(value)),
  ),
  plain('MURMUR64(text)', 'Its 64-bit murmur3 hash.', 'bigint', ['text'], murmur64),
  plain('ASCII(text)', 'The code of its first character.', 'int', ['text'], (value) =>
    value === '' ? null : value.charCodeAt(0),
  ),
  plain('CHR/CHAR(code)', 'The character with this code.', 'string', ['whole'], (code) =>
    String.fromCharCode(code),
  ),
  plain('SPACE(count)', 'That many spaces.', 'string', ['whole'], (count) => ' '.repeat(bounded(count))),
  plain('REPEAT(text, count)', 'The text that many times.', 'string', ['text', 'whole'], (value, count) =>
    bounded(value.length * count) > 0 ? value.repeat(count) : '',
  ),
  special('CONCAT(value, ...)', 'Joins values of any type, and skips nulls.', (scope, { args }) => {
    const join = joinerOf(scope, args, false);
    return text((values, occasion) => join(values, occasion, ''));
  }),
  special(
    'CONCAT_WS(separator, value, ...)',
    'Joins values and the items of arrays with a separator, and skips nulls.',
    (scope, call) => {
      const [separator, join] = [
        parameterAt(scope, call, 0, 'text'),
        joinerOf(scope, call.args.slice(1), true),
      ];
      return text((values, occasion) => join(values, occasion, separator(values, occasion) ?? ''));
    },
  ),
  plain('UPPER/UCASE(text)', 'In upper case.', 'string', ['text'], (value) => value.toUpperCase()),
  plain('LOWER/LCASE(text)', 'In lower case.', 'string', ['text'], (value) => value.toLowerCase()),
  plain('SOUNDEX(text)', 'A code of four characters for how it sounds.', 'string', ['text'], soundex),
  plain('LEFT(text, count)', 'Its first characters.', 'string', ['text', 'whole'], (value, count) =>
    value.slice(0, Math.max(0, count)),
  ),
  plain('RIGHT(text, count)', 'Its last characters.', 'string', ['text', 'whole'], (value, count) =>
    count > 0 ? value.slice(-count) : '',
  ),
  ofAnyValue(
    'SUBSTRING/SUBSTR(value, from, length)',
    'Part of its text, counted from 1. An empty result is null.',
    (type, scope, call) => {
      const [from, length] = [parameterAt(scope, call, 1, 'whole'), parameterAt(scope, call, 2, 'whole?')];
      const print = isTemporal(type)
        ? (value: Value) =>
            String(value)
              .replace('T', ' ')
              .replace(/\.\d+$/, '')
        : javaText(type);
      return (value, ...row) =>
        substring(print(value), from(...row) ?? refuseRow('The start of SUBSTRING is null.'), length(...row));
    },
  ),
  plain(
    'LOCATE(needle, text, from)',
    'Where the needle starts, or 0.',
    'int',
    ['text', 'text', 'whole?'],
    locate,
    0,
  ),
  plain('POSITION(needle, text)', 'Where the needle starts, or 0.', 'int', ['text', 'text'], locate, 0),
  plain(
    'INSTR(text, needle, from)',
    'Where the needle starts, or 0.',
    'int',
    ['text', 'text', 'whole?'],
    (value, needle, from) => locate(needle, value, from),
    0,
  ),
  plain(
    'LPAD(text, length, fill)',
    'Filled on the left, or cut, to the length.',
    'string',
    ['text', 'whole', 'text?'],
    padded('padStart'),
  ),
  plain(
    'RPAD(text, length, fill)',
    'Filled on the right, or cut, to the length.',
    'string',
    ['text', 'whole', 'text?'],
    padded('padEnd'),
  ),
  plain(
    'TRIM(text, character)',
    'Without spaces, or that character, at its ends.',
    'string',
    ['text', 'text?'],
    trimmed(true, true),
  ),
  plain(
    'LTRIM(text, character)',
    'Without spaces, or that character, at its start.',
    'string',
    ['text', 'text?'],
    trimmed(true, false),
  ),
  plain(
    'RTRIM(text, character)',
    'Without spaces, or that character, at its end.',
    'string',
    ['text', 'text?'],
    trimmed(false, true),
  ),
  plain(
    'REPLACE(text, old, new)',
    'Replaces plain text everywhere.',
    'string',
    ['text', 'text', 'text?'],
    (value, old, next = '') => (old === '' ? value : value.replaceAll(old, () => next)),
  ),
  plain(
    'TRANSLATE(text, from, to)',
    'Replaces each character by its partner. One without a partner stays.',
    'string',
    ['text', 'text?', 'text?'],
    (value, from = '', to = '') =>
      value.replace(/[^]/g, (character) => to[from.indexOf(character)] ?? character),
  ),
  plain(
    'INSERT(text, at, count, new)',
    'Puts new text in place of some characters.',
    'string',
    ['text?', 'whole', 'whole', 'text?'],
    (value, at, count, next) => {
      if (value === undefined) return next ?? null;
      return !next || count <= 0 || at < 1 || at > value.length + 1
        ? value
        : value.slice(0, at - 1) + next + value.slice(at - 1 + count);
    },
  ),
  plain(
    'REGEXP_REPLACE(text, pattern, new, flags)',
    'Replaces every match. $1 is the first group.',
    'string',
    ['text', 'pattern', 'text', 'text?'],
    (value, pattern, next, flags) => javaReplace(value, flagged(pattern, flags), next),
  ),
  plain(
    'REGEXP_LIKE(text, pattern, flags)',
    'Whether the pattern is found anywhere in it.',
    'boolean',
    ['text', 'pattern', 'text?'],
    (value, pattern, flags) => flagged(pattern, flags).test(value),
  ),
  {
    ...regexpSubstring,
    compile(scope, call) {
      if (call.args.length < 3 || call.args.length > 5) return regexpSubstring.compile(scope, call);
      scope.warn(call, 'With three to five arguments, REGEXP_SUBSTR always gives null. Give it two or six.');
      return constant(typeOf('string'), null);
    },
  },
  plain(
    'SPLIT(text, pattern)',
    'An array of the pieces between the matches.',
    { kind: 'array', element: typeOf('string') },
    ['text', 'pattern'],
    (value, pattern) => (value === '' ? null : javaSplit(value, javaPattern(pattern))),
  ),
  ofAnyValue('RAWTOHEX(value)', 'Two hex digits for each byte, or four for each character.', (type) => {
    const print = javaText(type);
    return (value) =>
      value instanceof Uint8Array
        ? bytesToHex(value)
        : print(value).replace(/[^]/g, (unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  }),
  plain('HEXTORAW(hex)', 'The text with a character for every four hex digits.', 'string', ['text'], (hex) =>
    hex.length % 4 === 0 && !/[^\da-f]/i.test(hex)
      ? hex.replace(/..../g, (unit) => String.fromCharCode(parseInt(unit, 16)))
      : refuseRow(`${quoteShort(hex)} is not groups of four hex digits.`),
  ),
  ofAnyValue(
    'TO_CHAR(value, pattern)',
    'Its text. A date or a time needs the pattern.',
    (type, scope, call) => {
      if (!isTemporal(type)) return javaText(type);
      const pattern = parameterAt(scope, call, 1, 'text');
      return (value, ...row) =>
        formatValue(String(value), pattern(...row) ?? refuseRow('The pattern is null.'));
    },
  ),
];
