import type { ConfigValue } from '../hocon/value';
import type { Range } from '../text/range';

/** Where each UTF-16 unit of a string's value starts in the job's text, and at the end where the value ends. */
function placesOf(text: string, value: ConfigValue): number[] | undefined {
  if (value.kind !== 'string' || value.origin !== 'literal') return undefined;
  const written = text.slice(value.start, value.end);
  const quotes = written.startsWith('"""') ? 3 : written.startsWith('"') ? 1 : 0;
  const inner = written.slice(quotes, written.length - quotes);
  const places = Array.from(
    inner.matchAll(quotes === 1 ? /\\u....|\\?[^]/g : /[^]/g),
    ({ index }) => value.start + quotes + index,
  );
  return places.length === value.value.length ? [...places, value.end - quotes] : undefined;
}

/** A range within a string's value as a range of the job's text. It is undefined unless the string is written out in one piece. */
export function rangeWithin(text: string, value: ConfigValue, inner: Range | undefined): Range | undefined {
  const places = inner && placesOf(text, value);
  const [start, end] = [places?.[inner?.start ?? 0], places?.[inner?.end ?? 0]];
  return start === undefined || end === undefined ? undefined : { start, end };
}
