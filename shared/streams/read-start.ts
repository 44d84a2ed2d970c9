import { quoteShort } from '../message/subject';
import { FailureError } from '../run/failure';

/** A time is in milliseconds since 1970. */
export type ReadStart = { readonly seq: number } | { readonly time: number };

const millisecondsIn: Readonly<Record<string, number>> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5 };
const isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/;

function timeOf(text: string, now: number): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhd])$/.exec(text) ?? [];
  if (count) return now - Number(count) * (millisecondsIn[unit] ?? NaN);
  const [, date, time = '00:00', zone = ''] = isoTime.exec(text) ?? [];
  // JavaScript would take 30 February for a day in March.
  return date && new Date(date).toJSON()?.startsWith(date) ? Date.parse(`${date}T${time}${zone}`) : NaN;
}

/** Reads `start`, a sequence, a time (local unless it has a zone), or how long ago, such as `10m`. */
export function parseReadStart(written: string, now: number): ReadStart {
  const text = written.trim();
  if (text === '' || text === 'start') return { seq: 1 };
  if (/^#?\d{1,15}$/.test(text)) return { seq: Math.max(1, Number(text.replace('#', ''))) };
  const time = timeOf(text, now);
  if (Number.isFinite(time)) return { time };
  throw new FailureError({
    code: 'bad-start',
    message: `${quoteShort(text)} is neither a sequence nor a time.`,
    next: 'Write a sequence such as 120, a time such as 2031-05-09 08:30, or how long ago, such as 10m.',
  });
}
