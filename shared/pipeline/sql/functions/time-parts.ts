import {
  ChronoField,
  IsoFields,
  LocalDate,
  LocalDateTime,
  LocalTime,
  ZoneOffset,
  type TemporalField,
} from '@js-joda/core';
import { type Temporal, dayNames, monthNames } from '../../java/date-pattern';
import { refuseRow, type SqlFunction, plain } from './define';

const dateOf = (moment: Temporal): LocalDate | undefined =>
  moment instanceof LocalTime ? undefined : LocalDate.from(moment);
const part =
  (field: TemporalField) =>
  (moment: Temporal): number | undefined =>
    moment.isSupported(field) ? moment.get(field) : undefined;
const ofDate =
  (work: (date: LocalDate) => number) =>
  (moment: Temporal): number | undefined => {
    const date = dateOf(moment);
    return date && work(date);
  };

/** ISO weeks within the calendar year. The days before the first one are week 0. */
function weekOfYear(date: LocalDate): number {
  const firstWeekday = date.withDayOfYear(1).dayOfWeek().value();
  return Math.floor((date.dayOfYear() + firstWeekday - 2) / 7) + Number(firstWeekday <= 4);
}

/** Each gives undefined for a value that lacks the part. */
const parts = {
  YEAR: part(ChronoField.YEAR),
  QUARTER: ofDate((date) => Math.ceil(date.monthValue() / 3)),
  MONTH: part(ChronoField.MONTH_OF_YEAR),
  WEEK: ofDate(weekOfYear),
  DAY: part(ChronoField.DAY_OF_MONTH),
  HOUR: part(ChronoField.HOUR_OF_DAY),
  MINUTE: part(ChronoField.MINUTE_OF_HOUR),
  SECOND: part(ChronoField.SECOND_OF_MINUTE),
  MILLISECOND: part(ChronoField.MILLI_OF_SECOND),
  MICROSECONDS: part(ChronoField.MICRO_OF_SECOND),
  EPOCH: (moment: Temporal) => {
    const whole = moment instanceof LocalDateTime ? moment : dateOf(moment)?.atStartOfDay();
    return whole && whole.toEpochSecond(ZoneOffset.UTC) | 0;
  },
  DOW: ofDate((date) => date.dayOfWeek().value() % 7),
  DAYOFWEEK: ofDate((date) => date.dayOfWeek().value() % 7),
  ISODOW: part(ChronoField.DAY_OF_WEEK),
  DOY: part(ChronoField.DAY_OF_YEAR),
  DAYOFYEAR: part(ChronoField.DAY_OF_YEAR),
  ISOYEAR: ofDate((date) => date.get(IsoFields.WEEK_BASED_YEAR)),
  DECADE: ofDate((date) => Math.trunc(date.year() / 10)),
  CENTURY: ofDate((date) => Math.ceil(date.year() / 100)),
  MILLENNIUM: ofDate((date) => Math.ceil(date.year() / 1000)),
};

type Part = keyof typeof parts;

function needed(name: Part, moment: Temporal): number {
  return parts[name](moment) ?? refuseRow(`${moment.toString()} has no ${name.toLowerCase()}.`);
}

const partFunction = (name: string, of: Part, meaning: string): SqlFunction =>
  plain(`${name}(moment)`, meaning, 'int', ['moment'], (moment) => needed(of, moment));

export const timePartFunctions: readonly SqlFunction[] = [
  ...(['YEAR', 'QUARTER', 'MONTH', 'HOUR', 'MINUTE', 'SECOND'] as const).map((name) =>
    partFunction(name, name, `Its ${name.toLowerCase()}.`),
  ),
  partFunction('DAY_OF_MONTH', 'DAY', 'From 1 to 31.'),
  partFunction('DAY_OF_YEAR', 'DOY', 'From 1 to 366.'),
  partFunction('DAY_OF_WEEK', 'ISODOW', 'Monday is 1.'),
  partFunction('WEEK', 'WEEK', 'Its ISO week within the calendar year, from 0 to 53.'),
  plain(
    'DAYNAME(moment)',
    'The English name of its day.',
    'string',
    ['moment'],
    (moment) => dayNames[needed('ISODOW', moment) - 1] ?? null,
  ),
  plain(
    'MONTHNAME(moment)',
    'The English name of its month.',
    'string',
    ['moment'],
    (moment) => monthNames[needed('MONTH', moment) - 1] ?? null,
  ),
  plain(
    'EXTRACT(part FROM moment)',
    `One of ${Object.keys(parts).join(', ')}. A part that the value lacks is null.`,
    'int',
    ['moment', 'text'],
    (moment, written) => {
      const name = written.toUpperCase();
      return Object.hasOwn(parts, name)
        ? (parts[name as Part](moment) ?? null)
        : refuseRow(`EXTRACT knows no part ${written}.`);
    },
  ),
];
