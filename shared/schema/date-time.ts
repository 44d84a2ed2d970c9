export type TemporalKind = 'date' | 'time' | 'timestamp';

export interface Moment {
  /** As its JSON prints. It is empty for a time of day in a date column, which SeaTunnel reads as null. */
  readonly text: string;
  /** The pattern it was written in. SeaTunnel reads a whole column with the pattern of its first value. */
  readonly shape: string;
  readonly hasFraction: boolean;
  /** True when a day such as February 30 was moved to the month's end. */
  readonly clamped: boolean;
}

const clock = String.raw`(?<hour>\d\d):(?<minute>\d\d):(?<second>\d\d)`;
const minutes = String.raw`(?<hour>\d\d):(?<minute>\d\d)`;
const looseClock = clock.replace('\\d\\d', '\\d\\d?');
const fraction = String.raw`(?:\.(?<fraction>\d{0,9}))?`;
const chineseDay = String.raw`(?<year>\d{4})年(?<month>\d\d)月(?<day>\d\d)日`;
const isoShape = 'yyyy-MM-ddTHH:mm:ss';
/** SeaTunnel reads this shape only in a column whose first value has a T and a fraction. */
const isoMinutesShape = 'yyyy-MM-ddTHH:mm';
const day = (separator: string, width = '2'): string =>
  String.raw`(?<year>\d{4})${separator}(?<month>\d{${width}})${separator}(?<day>\d{${width}})`;

const patterns = (shapes: Record<string, string>): [string, RegExp][] =>
  Object.entries(shapes).map(([shape, pattern]) => [shape, new RegExp(`^${pattern}$`)]);

const shapesOf: Record<TemporalKind, [string, RegExp][]> = {
  date: patterns({
    'yyyy-MM-dd': day('-'),
    'yyyy/MM/dd': day('/'),
    'yyyy/M/d': day('/', '1,2'),
    'yyyy.MM.dd': day('\\.'),
    yyyyMMdd: day(''),
    yyyy年MM月dd日: chineseDay,
    'yyyy-MM-ddTHH:mm:ssZ': String.raw`${day('-')}T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?Z?`,
    'HH:mm:ss': String.raw`(?<nothing>)(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?`,
  }),
  time: patterns({ 'HH:mm:ss': clock + fraction }),
  timestamp: patterns({
    [isoShape]: `${day('-')}T${clock}${fraction}`,
    'yyyy-MM-dd HH:mm:ss': `${day('-')} ${clock}${fraction}`,
    'yyyy/MM/dd HH:mm:ss': `${day('/')} ${clock}${fraction}`,
    'yyyy.MM.dd HH:mm:ss': `${day('\\.')} ${clock}${fraction}`,
    'yyyy-M-d HH:mm:ss': `${day('-', '1,2')} ${looseClock}`,
    'yyyy/M/d HH:mm:ss': `${day('/', '1,2')} ${looseClock}`,
    'yyyy-M-d HH:mm': `${day('-', '1,2')} ${minutes}`,
    'yyyy/M/d HH:mm': `${day('/', '1,2')} ${minutes}`,
    [isoMinutesShape]: `${day('-')}T${minutes}`,
    'yyyy年MM月dd日 HH时mm分ss秒': String.raw`${chineseDay} (?<hour>\d\d)时(?<minute>\d\d)分(?<second>\d\d)秒`,
    yyyyMMddHHmmss: day('') + clock.replaceAll(':', ''),
  }),
};

export function daysInMonth(year: number, month: number): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

export function printDate(year: number, month: number, dayOfMonth: number): string {
  return `${pad(year, 4)}-${pad(month)}-${pad(dayOfMonth)}`;
}

export function printTime(hour: number, minute: number, second: number, fractionDigits = ''): string {
  const significant = fractionDigits.replace(/0+$/, '');
  return `${pad(hour)}:${pad(minute)}:${pad(second)}${significant && `.${significant}`}`;
}

function momentOf(shape: string, parts: Record<string, string | undefined>): Moment | undefined {
  const hasFraction = parts.fraction !== undefined;
  // SeaTunnel reads these with Java's strict ISO parser, which neither clamps a day nor knows 24:00.
  const isStrict = (shape === isoShape && hasFraction) || shape === isoMinutesShape;
  const [hour, minute, second] = [
    Number(parts.hour ?? 0),
    Number(parts.minute ?? 0),
    Number(parts.second ?? 0),
  ];
  const isEndOfDay = hour === 24 && minute + second + Number(parts.fraction || 0) === 0 && !isStrict;
  if ((hour > 23 && !isEndOfDay) || minute > 59 || second > 59) return undefined;
  const time = parts.hour && printTime(hour % 24, minute, second, parts.fraction);
  if (!parts.year) return { text: time ?? '', shape, hasFraction, clamped: false };

  const [year, month, written] = [Number(parts.year), Number(parts.month), Number(parts.day)];
  if (month < 1 || month > 12 || written < 1 || written > 31) return undefined;
  const lastDay = daysInMonth(year, month);
  const clamped = written > lastDay;
  if (clamped && isStrict) return undefined;
  const dayOfMonth = Math.min(written, lastDay) + Number(isEndOfDay);
  const date =
    dayOfMonth > lastDay
      ? printDate(year + Number(month === 12), (month % 12) + 1, 1)
      : printDate(year, month, dayOfMonth);
  return { text: time ? `${date}T${time}` : date, shape, hasFraction, clamped };
}

/** Reads any of the shapes that SeaTunnel knows; undefined for other text. */
export function parseMoment(kind: TemporalKind, text: string): Moment | undefined {
  for (const [shape, pattern] of shapesOf[kind]) {
    const parts = pattern.exec(text)?.groups;
    if (parts) return momentOf(shape, parts);
  }
  return undefined;
}

/** Whether SeaTunnel can read `later` in a column whose first value was `first`. */
export function fitsShapeOf(first: Moment, later: Moment): boolean {
  if (later.shape === isoMinutesShape) return first.shape === isoShape && first.hasFraction;
  if (first.shape === 'HH:mm:ss') return later.shape === first.shape;
  const isPadded = first.shape.replace(/M([-/])d/, 'MM$1dd') === later.shape;
  return (first.shape === later.shape || isPadded) && (first.hasFraction || !later.hasFraction);
}

/** The local date, time or both. */
export function localMoment(kind: TemporalKind, now: Date): string {
  const date = printDate(now.getFullYear(), now.getMonth() + 1, now.getDate());
  const time = printTime(now.getHours(), now.getMinutes(), now.getSeconds(), pad(now.getMilliseconds(), 3));
  return { date, time, timestamp: `${date}T${time}` }[kind];
}
