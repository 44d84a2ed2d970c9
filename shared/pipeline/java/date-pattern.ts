import {
  type TemporalField,
  ChronoField,
  IsoFields,
  LocalDate,
  type LocalDateTime,
  type LocalTime,
} from '@js-joda/core';
import { RowError } from '../transform';

export type Temporal = LocalDate | LocalTime | LocalDateTime;

export const monthNames =
  'January February March April May June July August September October November December'.split(' ');
export const dayNames = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const numberFields: Readonly<Record<string, ChronoField>> = {
  d: ChronoField.DAY_OF_MONTH,
  D: ChronoField.DAY_OF_YEAR,
  H: ChronoField.HOUR_OF_DAY,
  k: ChronoField.CLOCK_HOUR_OF_DAY,
  K: ChronoField.HOUR_OF_AMPM,
  h: ChronoField.CLOCK_HOUR_OF_AMPM,
  m: ChronoField.MINUTE_OF_HOUR,
  s: ChronoField.SECOND_OF_MINUTE,
  n: ChronoField.NANO_OF_SECOND,
  N: ChronoField.NANO_OF_DAY,
  A: ChronoField.MILLI_OF_DAY,
};

const pad = (number: number, width: number): string => String(number).padStart(width, '0');
const nameIn = (name = '', width: number): string =>
  width === 4 ? name : name.slice(0, width === 5 ? 1 : 3);

/** In the locale en_US, a week starts on Sunday, and the week of 1 January is the year's first. */
function americanWeek(moment: Temporal): { year: number; week: number } {
  const date = LocalDate.from(moment);
  const saturday = date.plusDays(6 - (date.dayOfWeek().value() % 7));
  return { year: saturday.year(), week: Math.ceil(saturday.dayOfYear() / 7) };
}

function offsetText(letter: string, width: number, seconds: number): string {
  const [sign, minutes] = [seconds < 0 ? '-' : '+', Math.floor(Math.abs(seconds) / 60)];
  if (seconds === 0 && (letter === 'X' || (letter === 'Z' && width === 5))) return 'Z';
  const hasColon = letter === 'Z' ? width > 3 : width === 3 || width === 5;
  const tail =
    letter !== 'Z' && width === 1 && minutes % 60 === 0
      ? ''
      : `${hasColon ? ':' : ''}${pad(minutes % 60, 2)}`;
  return `${sign}${pad(Math.floor(minutes / 60), 2)}${tail}`;
}

function letterText(letters: string, moment: Temporal, offsetSeconds: number | undefined): string {
  const [letter, width] = [letters.charAt(0), letters.length];
  const get = (field: TemporalField): number => {
    if (moment.isSupported(field)) return field.getFrom(moment);
    throw new RowError(`The pattern asks for ${letters}, which ${moment.toString()} does not have.`);
  };
  const field = numberFields[letter];
  if (field) return pad(get(field), width);
  const year = (value: number): string => (width === 2 ? pad(value % 100, 2) : pad(value, width));
  if ('yu'.includes(letter)) return year(get(ChronoField.YEAR));
  if ('ML'.includes(letter))
    return width < 3
      ? pad(get(ChronoField.MONTH_OF_YEAR), width)
      : nameIn(monthNames[get(ChronoField.MONTH_OF_YEAR) - 1], width);
  if (letter === 'E' || ('ec'.includes(letter) && width > 2))
    return nameIn(dayNames[get(ChronoField.DAY_OF_WEEK) - 1], width);
  if ('ec'.includes(letter)) return pad((get(ChronoField.DAY_OF_WEEK) % 7) + 1, width);
  if ('Qq'.includes(letter) && width < 4)
    return width === 3 ? `Q${get(IsoFields.QUARTER_OF_YEAR)}` : pad(get(IsoFields.QUARTER_OF_YEAR), width);
  if (letter === 'Y') return year(americanWeek(moment).year);
  if (letter === 'w') return pad(americanWeek(moment).week, width);
  if (letter === 'S') return pad(get(ChronoField.NANO_OF_SECOND), 9).slice(0, width);
  if (letter === 'a') return get(ChronoField.AMPM_OF_DAY) === 0 ? 'AM' : 'PM';
  if (letter === 'G' && width < 4) return get(ChronoField.ERA) === 1 ? 'AD' : 'BC';
  if ('XxZ'.includes(letter) && offsetSeconds !== undefined) return offsetText(letter, width, offsetSeconds);
  throw new RowError(`The pattern's ${letters} cannot be printed. Put plain letters in single quotes.`);
}

/** Prints as Java's `DateTimeFormatter` does in English. js-joda's own formatter has no names of months or days. */
export function formatMoment(moment: Temporal, pattern: string, offsetSeconds?: number): string {
  return pattern.replace(
    /'((?:[^']|'')*)'|\[((?:'[^']*'|[^\]'])*)\]?|([a-zA-Z])\3*|['#{}]/g,
    (written, quoted?: string, optional?: string) => {
      if (quoted !== undefined) return quoted.replaceAll("''", "'") || "'";
      if (optional === undefined) return letterText(written, moment, offsetSeconds);
      try {
        return formatMoment(moment, optional, offsetSeconds);
      } catch {
        return '';
      }
    },
  );
}
