// Splits what is typed into a list or map cell. Only commas and line ends have a meaning there, so that a value may
// hold `#`, `@`, `//` or leading zeros as they are.

/** Splits at the commas and line ends that lie outside quotes and brackets. Each piece keeps its leading separator. */
function pieces(text: string): string[] {
  const found: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{},\n]/g)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    else if (depth === 0 && token.length === 1) {
      found.push(text.slice(start, index));
      start = index;
    }
  }
  return [...found, text.slice(start)].filter((piece) => /[^\s,]/.test(piece));
}

const withoutSeparator = (piece: string): string => piece.replace(/^,/, '').trim();

export const splitItems = (text: string): string[] => pieces(text).map(withoutSeparator);

const pairStart = /^(?:"([^"]*)"|([^\s:="]+))\s*(?::(?!\/\/)|=)/;

/**
 * A piece without a key belongs to the value before it, as in `Accept: a, b`. So does one that starts like a time of
 * day, unless the keys are numbers. It gives undefined for text that does not start with a key.
 */
export function splitPairs(text: string, hasNumberKeys: boolean): [key: string, value: string][] | undefined {
  const pairs: [string, string][] = [];
  for (const piece of pieces(text)) {
    const own = withoutSeparator(piece);
    const last = pairs.at(-1);
    const start = last && !hasNumberKeys && /^\d[\dT-]*:\d/.test(own) ? null : pairStart.exec(own);
    if (start) pairs.push([start[1] ?? start[2] ?? '', own.slice(start[0].length).trim()]);
    else if (last) last[1] += piece.trimEnd();
    else return undefined;
  }
  return pairs;
}
