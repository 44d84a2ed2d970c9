import type { ScalarNode } from './tree';

/** The ASCII characters that always continue a word. A slash does unless it starts a comment. */
const wordCharacters = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(code !== 10 && !isSpace(code) && !'$"{}[]:=,+#`^?!@*&\\/'.includes(String.fromCharCode(code))),
);

/** White space within a line. Only a line feed ends one, so a carriage return belongs here. */
export function isSpace(code: number): boolean {
  if (code <= 0x20) return code >= 0x1c || (code >= 9 && code <= 13 && code !== 10);
  if (code < 0xa0) return false;
  return (
    (code >= 0x2000 && code <= 0x200a) ||
    [0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff].includes(code)
  );
}

export function startsComment(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 0x23 || (code === 0x2f && text.charCodeAt(at + 1) === 0x2f);
}

function startsNumber(code: number): boolean {
  return (code >= 0x30 && code <= 0x39) || code === 0x2d;
}

/** The end of the run of characters at `start` that is tried as a number. */
export function endOfNumberRun(text: string, start: number): number {
  if (!startsNumber(text.charCodeAt(start))) return start;
  let end = start + 1;
  while (end < text.length && '0123456789eE+-.'.includes(text.charAt(end))) end++;
  return end;
}

export const jsonNumber = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

const decimalNumber = /^-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** The end of the unquoted word at `start`, which is `start` when none begins there. */
export function endOfWord(text: string, start: number): number {
  let end = start;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (wordCharacters[code & 127] === 1 && code < 128) continue;
    if (code === 0x2f ? !startsComment(text, end) : code >= 128 && !isSpace(code)) continue;
    if (code !== 0x2b || !isExponentSign(text, start, end)) break;
  }
  return end;
}

function isExponentSign(text: string, wordStart: number, at: number): boolean {
  const runEnd = endOfNumberRun(text, wordStart);
  return at < runEnd && decimalNumber.test(text.slice(wordStart, runEnd));
}

const longLimit = 2n ** 63n;

function numberOf(word: string): bigint | number | undefined {
  if (/^-?\d+$/.test(word)) {
    if (word.length < 19) return BigInt(word);
    const integer = Math.abs(Number(word)) < 1e19 ? BigInt(word) : longLimit;
    return integer >= -longLimit && integer < longLimit ? integer : undefined;
  }
  if (!decimalNumber.test(word)) return undefined;
  const double = Number(word);
  if (!Number.isInteger(double) || Math.abs(double) > 2 ** 63) return double;
  // Java's cast to long saturates, and the result compares equal to 2^63 again.
  return double === 2 ** 63 ? longLimit - 1n : BigInt(double);
}

export function scalarOfWord(word: string, start: number): ScalarNode {
  const end = start + word.length;
  const origin = 'literal';
  const value = startsNumber(word.charCodeAt(0)) ? numberOf(word) : undefined;
  if (value !== undefined) return { kind: 'number', start, end, origin, value, spelling: word };
  if (word === 'null') return { kind: 'null', start, end, origin };
  if (word === 'true' || word === 'false')
    return { kind: 'boolean', start, end, origin, value: word === 'true' };
  return { kind: 'string', start, end, origin, value: word, quoted: false };
}
