import type { Range } from '../text/range';

const secretName =
  /passw(or)?d|passphrase|secret|token|credential|authorization|jaas|(access|api|private|account)[._-]?key|(^|[._>-])(auth|pass|pwd|creds|nkey)$/i;

export function isSecretKey(name: string): boolean {
  return secretName.test(name);
}

/** A password may hold `@`, `/` or a comma, so the login runs to the last `@` before the next URL. */
const urlLogin = /:\/\/((?:(?!,\s*\w+:\/\/)[^\s])*)@/dg;
const bareLogin = /(?:^|[\s",=])([^\s",=:/@]+:(?!\/\/)[^\s",]*)@(?=[\w[$])/dg;
const urlParameter = /[?&;][\w.-]*(?:passw(?:or)?d|pwd|secret|token|key)=([^&;\s"]+)/dgi;

/** Where a text holds credentials inside URLs. */
export function credentialRanges(text: string): Range[] {
  const patterns = [...(text.includes('@') ? [urlLogin, bareLogin] : []), urlParameter];
  return patterns.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => {
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      return { start, end };
    }),
  );
}

/** A key with its separator, or a quoted or bare word that a slip has left without one. */
const assignment = /(?<![\w.>-])([\w.>-]+)"?(?:\s*(\+?=|:)\s*|[ \t]+(?=[^\s=:+]))/g;

/** As far as a value may reach in text that does not parse: the line's end, unless it is closed quotes or brackets. */
const valueText =
  /"""[^]*?(?:"{3,}|$)|"(?:[^"\\\n]|\\.)*"(?=[ \t]*(?:[,}\r\n#]|$))|\[[^\]]*\]|\{[^}]*\}|[^\r\n]*/y;

function valueRange(text: string, start: number): Range {
  valueText.lastIndex = start;
  return { start, end: start + (valueText.exec(text)?.[0].length ?? 0) };
}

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
  const valueStarts = new Map<string, number[]>();
  for (const match of text.matchAll(assignment)) {
    const name = match[1]?.split('->').at(-1) ?? '';
    const startsLine = (): boolean =>
      /(^|\n)[ \t]*"?$/.test(text.slice(Math.max(0, match.index - 80), match.index));
    if (!match[2] && !startsLine()) continue;
    const starts = valueStarts.get(name) ?? [];
    starts.push(match.index + match[0].length);
    valueStarts.set(name, starts);
  }

  const ranges: Range[] = [];
  const keys = new Set(alsoSecret);
  const pending = new Set([...alsoSecret, ...[...valueStarts.keys()].filter(isSecretKey)]);
  const add = (range: Range): void => {
    ranges.push(range);
    for (const key of substitutedKeys(text.slice(range.start, range.end))) {
      keys.add(key);
      pending.add(key);
    }
  };
  credentialRanges(text).forEach(add);
  for (const name of pending) {
    let covered = 0;
    for (const start of valueStarts.get(name) ?? []) {
      if (start < covered) continue;
      const range = valueRange(text, start);
      covered = range.end;
      add(range);
    }
  }
  return { ranges, keys };
}
