import type { Range } from '../../text/range';
import { distance } from '../../text/spelling';

const secretName =
  /passw(or)?d|passphrase|secret|token|credential|authorization|jaas|(access|api|private|account)[._-]?key|(^|[._>-])(auth|pass|pwd|creds|nkey)$/i;

/** A misspelt option is ignored, but what it holds is no less secret. */
const isSlipFor = (meant: string, name: string): boolean =>
  Math.abs(name.length - meant.length) <= 1 && distance(name.toLowerCase(), meant) <= 1;

export function isSecretKey(name: string): boolean {
  return secretName.test(name) || isSlipFor('password', name) || isSlipFor('token', name);
}

/** Each distinct run of `character`s that holds a match of `sought`, a global pattern. It reads the text once. */
function* wordsWith(text: string, sought: RegExp, character: RegExp): Generator<Range> {
  for (let match = sought.exec(text); match; match = sought.exec(text)) {
    let [start, end] = [match.index, sought.lastIndex];
    while (start > 0 && character.test(text.charAt(start - 1))) start--;
    while (end < text.length && character.test(text.charAt(end))) end++;
    yield { start, end };
    sought.lastIndex = end;
  }
}

/** A password may hold `@`, `/` or a comma, so a login runs from the scheme to the last `@` of its URL. */
function loginIn(url: string): Range | undefined {
  const end = url.lastIndexOf('@');
  const scheme = url.indexOf('://');
  if (scheme >= 0 && scheme < end) return { start: scheme + 3, end };
  const colon = url.lastIndexOf(':', end);
  const start = Math.max(...['"', ',', '='].map((mark) => url.lastIndexOf(mark, colon))) + 1;
  return colon > start && colon < end && !url.slice(colon, end).includes('"') ? { start, end } : undefined;
}

const urlParameter = /[?&;][\w.-]{0,40}(?:passw(?:or)?d|pwd|secret|token|key)=([^&;\s"][^&;\r\n"]*)/gi;

/** A URL whose login may hold spaces, as far as the end of its quotes or its line. */
const spacedUrl = /:\/\/[^/\s:"]*(?::|[^\S\r\n])[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*/g;

/** The logins in a list of URLs that starts at `offset`: each runs from its URL's scheme or start to the last `@`. */
function loginsInList(urls: string, offset: number): Range[] {
  return urls.split(/[,\s](?=\w+:\/\/)/).flatMap((url) => {
    const start = offset + (/^\s*[\w:+.-]*?:\/\//.exec(url)?.[0].length ?? 0);
    const end = offset + url.lastIndexOf('@');
    offset += url.length + 1;
    return end > start ? { start, end } : [];
  });
}

/** Where a value that is known to be a server's URL holds credentials, whatever characters they have. */
export const urlCredentialRanges = (url: string): Range[] => [
  ...loginsInList(url, 0),
  ...credentialRanges(url),
];

/** Where a text holds credentials inside URLs. */
export function credentialRanges(text: string): Range[] {
  if (!/[=@]/.test(text)) return [];
  const ranges = Array.from(text.matchAll(urlParameter), ({ 0: whole, 1: value = '', index }) => ({
    start: index + whole.length - value.length,
    end: index + whole.length,
  }));
  for (const word of wordsWith(text, /@/g, /\S/)) {
    let offset = word.start;
    for (const url of text.slice(word.start, word.end).split(/,(?=\w+:\/\/)/)) {
      const login = loginIn(url);
      if (login) ranges.push({ start: offset + login.start, end: offset + login.end });
      offset += url.length + 1;
    }
  }
  for (const { 0: urls, index } of text.matchAll(spacedUrl))
    if (/\s/.test(urls)) ranges.push(...loginsInList(urls, index));
  return ranges;
}

/** What follows a key: its separator, or only a space when a slip has left that out. */
const separator = /"?(?:\s*(\+?=|:)\s*|[ \t]+(?=[^\s=:+]))/y;

/** Where the value starts, if this word is a key. */
function valueStart(text: string, word: Range): number | undefined {
  separator.lastIndex = word.end;
  const match = separator.exec(text);
  const startsLine = /(^|\n)[ \t]*"?$/.test(text.slice(Math.max(0, word.start - 80), word.start));
  return match && (match[1] || startsLine) ? separator.lastIndex : undefined;
}

/** As far as a value may reach in text that does not parse: the line's end, unless it is closed quotes or brackets. */
const valueText =
  /"""[^]*?(?:"{3,}|$)|"(?:[^"\\\n]|\\.)*"(?=[ \t]*(?:[,}\r\n#]|$))|\[[^\]]*\]?|\{[^}]*\}?|[^\r\n]*/y;

function valueRange(text: string, start: number): Range {
  valueText.lastIndex = start;
  return { start, end: start + (valueText.exec(text)?.[0].length ?? 0) };
}

/** The value of a `url` key, whose login needs no scheme before it. */
const quotedUrlOption = /url"?[ \t]*[=:][ \t]*"([^"\\\r\n]*(?:\\.[^"\\\r\n]*)*)/gi;

/** The last key of each path that a stretch of text substitutes. */
function substitutedKeys(text: string): string[] {
  return Array.from(text.matchAll(/\$\{\??\s*([^}:]+)/g), ([, path = '']) =>
    (path.split('->').at(-1) ?? '').replaceAll('"', '').trim(),
  );
}

/**
 * Finds secrets by the look of the text alone, since it may not parse: the values of secret keys, credentials in
 * URLs, and the values of the keys that feed either through substitutions. In doubt it finds too much.
 */
export function scanSecretText(
  text: string,
  alsoSecret: readonly string[],
): { ranges: Range[]; keys: Set<string> } {
  const ranges: Range[] = [];
  const keys = new Set(alsoSecret);
  let unsought = [...alsoSecret];
  const add = (range: Range): void => {
    ranges.push(range);
    for (const key of substitutedKeys(text.slice(range.start, range.end))) {
      if (!keys.has(key)) unsought.push(key);
      keys.add(key);
    }
  };
  const addValues = (sought: RegExp, isSecret: (name: string) => boolean): void => {
    let covered = 0;
    for (const word of wordsWith(text, sought, /[\w.>-]/)) {
      const name = text.slice(word.start, word.end).split('->').at(-1) ?? '';
      const start = word.start >= covered && isSecret(name) ? valueStart(text, word) : undefined;
      if (start === undefined) continue;
      const range = valueRange(text, start);
      covered = range.end;
      add(range);
    }
  };

  credentialRanges(text).forEach(add);
  for (const { 0: whole, 1: urls = '', index } of text.matchAll(quotedUrlOption))
    loginsInList(urls, index + whole.length - urls.length).forEach(add);
  addValues(/pas|pwd|secret|tok|cred|auth|jaas|key/gi, isSecretKey);
  while (unsought.length > 0) {
    const names = unsought.filter(Boolean).map((name) => name.replace(/\W/g, '\\$&'));
    unsought = [];
    if (names.length > 0) addValues(new RegExp(names.join('|'), 'g'), (name) => keys.has(name));
  }
  return { ranges, keys };
}
