/** Edits between two words, where swapping neighbours counts as one. */
export function distance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? beforeLast[j - 2] : undefined;
      const replaced = (last[j - 1] ?? 0) - (a[i - 1] === b[j - 1] ? 1 : 0);
      row.push(1 + Math.min(last[j] ?? 0, row[j - 1] ?? 0, replaced, swapped ?? Infinity));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

const bare = (word: string): string => word.toLowerCase().replace(/[\s._-]/g, '');

/** The candidate that `word` is most likely a slip for. */
export function nearestName(word: string, candidates: Iterable<string>): string | undefined {
  const typed = bare(word);
  let nearest: string | undefined;
  let least = Math.min(3, Math.floor((typed.length + 1) / 3)) + 1;
  for (const candidate of candidates) {
    const known = bare(candidate);
    const edits = Math.abs(known.length - typed.length) < least ? distance(typed, known) : least;
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}

export function didYouMean(name: string | undefined): string {
  return name === undefined ? '' : ` Did you mean "${name}"?`;
}
