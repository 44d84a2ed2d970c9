export type TemporalKind = 'date' | 'time' | 'timestamp';

export interface Moment {
  /** As its JSON prints. */
  readonly text: string;
  /** The pattern it was written in. SeaTunnel reads a whole column with the pattern of its first value. */
  readonly shape: string;
  readonly hasFraction: boolean;
  /** True when a day such as February 30 was moved to the month's end. */
  readonly clamped: boolean;
}

const clock = String.raw`(?<hour>\d\d):(?<minute>\d\d):(?<second>\d\d)`;
const fraction = String.raw`(?:\.(?<fraction>\d{1,9}))?`;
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
  }),
  time: patterns({ 'HH:mm:ss': clock + fraction }),
  timestamp: patterns({
    'yyyy-MM-ddTHH:mm:ss': `${day('-')}T${clock}${fraction}`,
    'yyyy-MM-dd HH:mm:ss': `${day('-')} ${clock}${fraction}`,
    'yyyy/MM/dd HH:mm:ss': `${day('/')} ${clock}${fraction}`,
    'yyyy.MM.dd HH:mm:ss': `${day('\\.')} ${clock}${fraction}`,
    'yyyy-MM-dd HH:mm': String.raw`${day('-')} (?<hour>\d\d):(?<minute>\d\d)`,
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
  const printed: string[] = [];
  let clamped = false;
  if (parts.year) {
    const [year, month, dayOfMonth] = [Number(parts.year), Number(parts.month), Number(parts.day)];
    if (year < 1 || month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > 31) return undefined;
    const lastDay = daysInMonth(year, month);
    clamped = dayOfMonth > lastDay;
    printed.push(printDate(year, month, Math.min(dayOfMonth, lastDay)));
  }
  if (parts.hour) {
    const [hour, minute, second] = [Number(parts.hour), Number(parts.minute), Number(parts.second ?? 0)];
    if (hour > 23 || minute > 59 || second > 59) return undefined;
    printed.push(printTime(hour, minute, second, parts.fraction));
  }
  return { text: printed.join('T'), shape, hasFraction: parts.fraction !== undefined, clamped };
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
  if (first.shape === 'HH:mm:ss') return true;
  if (first.shape === 'yyyy/M/d' && later.shape === 'yyyy/MM/dd') return true;
  return first.shape === later.shape && (first.hasFraction || !later.hasFraction);
}

/** The local date, time or both. */
export function localMoment(kind: TemporalKind, now: Date): string {
  const date = printDate(now.getFullYear(), now.getMonth() + 1, now.getDate());
  const time = printTime(now.getHours(), now.getMinutes(), now.getSeconds(), pad(now.getMilliseconds(), 3));
  return { date, time, timestamp: `${date}T${time}` }[kind];
}
