import { ChronoField, LocalDate, LocalDateTime, LocalTime, ZoneOffset } from '@js-joda/core';
import { quoteShort } from '../../message/subject';
import { printTime } from '../../schema/date-time';
import { RowError } from '../transform';
import { type Temporal, formatMoment } from './date-pattern';

/** A value of the type date, time or timestamp as an object to calculate with. */
export function temporalOf(value: string): Temporal {
  if (value.includes('T')) return LocalDateTime.parse(value);
  return value.includes(':') ? LocalTime.parse(value) : LocalDate.parse(value);
}

export function valueOfTemporal(moment: Temporal): string {
  if (moment instanceof LocalDate) return moment.toString();
  const time = printTime(
    moment.hour(),
    moment.minute(),
    moment.second(),
    String(moment.get(ChronoField.NANO_OF_SECOND)).padStart(9, '0'),
  );
  return moment instanceof LocalTime ? time : `${moment.toLocalDate().toString()}T${time}`;
}

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone is ahead of UTC at a moment. Without a zone it is the machine's. */
export function offsetSecondsAt(epochMs: number, zone?: string): number {
  if (zone === undefined) return -60 * new Date(epochMs).getTimezoneOffset() + 0;
  const fixed = /^(?:(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?(\d\d))?(?::?(\d\d))?|Z|UTC|GMT|UT)$/.exec(zone);
  if (fixed)
    return (
      (fixed[1] === '-' ? -1 : 1) *
      (Number(fixed[2] ?? 0) * 3600 + Number(fixed[3] ?? 0) * 60 + Number(fixed[4] ?? 0))
    );
  let format = zoneFormats.get(zone);
  try {
    format ??= new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
  } catch {
    throw new RowError(`${quoteShort(zone)} is not a time zone, such as Europe/Berlin or UTC+8.`);
  }
  zoneFormats.set(zone, format);
  return offsetSecondsAt(
    epochMs,
    format.formatToParts(epochMs).find(({ type }) => type === 'timeZoneName')?.value,
  );
}

export function localTimeAt(epochMs: number, offsetSeconds = offsetSecondsAt(epochMs)): LocalDateTime {
  const seconds = Math.floor(epochMs / 1000);
  return LocalDateTime.ofEpochSecond(
    seconds + offsetSeconds,
    (epochMs - seconds * 1000) * 1e6,
    ZoneOffset.UTC,
  );
}

/** Formats a date, a time or a timestamp. One with a zone has its offset in seconds after a space. */
export function formatValue(value: string, pattern: string): string {
  const [local = '', offset] = value.split(' ');
  return formatMoment(temporalOf(local), pattern, offset === undefined ? undefined : Number(offset));
}
