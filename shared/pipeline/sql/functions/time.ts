import { ChronoUnit, LocalDate, LocalDateTime, LocalTime, ZoneOffset } from '@js-joda/core';
import { quoteShort } from '../../../message/subject';
import { type TemporalKind, parseMoment, localMoment } from '../../../schema/date-time';
import { type Temporal, formatMoment } from '../../java/date-pattern';
import { valueOfTemporal, formatValue, localTimeAt, offsetSecondsAt } from '../../java/moments';
import { typeOf } from '../compiled';
import { SqlError } from '../syntax';
import {
  refuseRow,
  type SqlFunction,
  special,
  plain,
  typingArgument,
  parameterAt,
  argumentAt,
} from './define';

const units = new Map(
  Object.entries({
    YEAR: ChronoUnit.YEARS,
    MONTH: ChronoUnit.MONTHS,
    WEEK: ChronoUnit.WEEKS,
    DAY: ChronoUnit.DAYS,
    HOUR: ChronoUnit.HOURS,
    MINUTE: ChronoUnit.MINUTES,
    SECOND: ChronoUnit.SECONDS,
    MILLISECOND: ChronoUnit.MILLIS,
  }),
);

const unitNamed = (name: string): ChronoUnit =>
  units.get(name.toUpperCase()) ??
  refuseRow(`${quoteShort(name)} is not one of ${[...units.keys()].join(', ')}.`);

function difference(from: Temporal, to: Temporal, written = 'DAY'): bigint | null {
  const name = written.toUpperCase();
  if (['DAY', 'MONTH', 'YEAR'].includes(name)) {
    if (from instanceof LocalTime || to instanceof LocalTime) return null;
    return BigInt(unitNamed(name).between(LocalDate.from(from), LocalDate.from(to)));
  }
  if (from instanceof LocalDate || to instanceof LocalDate)
    refuseRow(`DATEDIFF in ${name} needs times, and not dates.`);
  const unit = name === 'DAYTIME' ? ChronoUnit.DAYS : unitNamed(name);
  return BigInt(Math.trunc(ChronoUnit.MILLIS.between(from, to) / unit.duration().toMillis()));
}

function truncated(moment: Temporal, written = 'DAY'): string {
  const name = written.toUpperCase();
  if (!(moment instanceof LocalDateTime)) return refuseRow('DATE_TRUNC takes only a timestamp.');
  if (name === 'WEEK' || name === 'MILLISECOND') refuseRow(`DATE_TRUNC knows no unit ${name}.`);
  const start =
    name === 'YEAR' ? moment.withDayOfYear(1) : name === 'MONTH' ? moment.withDayOfMonth(1) : undefined;
  return valueOfTemporal(start?.truncatedTo(ChronoUnit.DAYS) ?? moment.truncatedTo(unitNamed(name)));
}

/** The only patterns that current SeaTunnel parses by. */
const parsedPatterns = [
  ...['yyyy-MM-dd', 'yyyy/MM/dd', 'yyyyMMdd', 'HH:mm:ss', 'HH:mm:ss.SSS', 'HHmmss', 'yyyyMMddHHmmss'],
  ...['yyyy-MM-dd HH:mm:ss', "yyyy-MM-dd'T'HH:mm:ss", 'yyyy/MM/dd HH:mm:ss'].flatMap((pattern) => [
    pattern,
    `${pattern}.SSS`,
  ]),
];

const kindOfPattern = (pattern: string): TemporalKind =>
  !pattern.includes('yy') ? 'time' : pattern.includes('mm') ? 'timestamp' : 'date';

function parsed(text: string, pattern: string): string | undefined {
  const layout = pattern.replaceAll("'", '');
  if (!parsedPatterns.includes(pattern) || text.replace(/\d/g, '0') !== layout.replace(/[yMdHmsS]/g, '0'))
    return undefined;
  const digits = (letters: string): string => text.slice(layout.indexOf(letters)).slice(0, letters.length);
  const date = layout.includes('yy') ? ['yyyy', 'MM', 'dd'].map(digits).join('-') : [];
  const time = layout.includes('mm')
    ? `${['HH', 'mm', 'ss'].map(digits).join(':')}${layout.includes('S') ? `.${digits('SSS')}` : ''}`
    : [];
  return parseMoment(kindOfPattern(pattern), [date, time].flat().join(' '))?.text;
}

const patternAdvice = `SeaTunnel parses only by ${parsedPatterns.join(', ')}.`;

const clockFunction = (signature: string, kind: TemporalKind): SqlFunction =>
  special(signature, `The ${kind} at the start of the run.`, () => ({
    type: typeOf(kind),
    evaluate: (_values, { clock }) => localMoment(kind, clock),
  }));

const isDate = plain(
  'IS_DATE(text, pattern)',
  'Whether the text has that pattern. It is true for null.',
  'boolean',
  ['text', 'text'],
  (text, pattern) => parsed(text, pattern) !== undefined,
  true,
);

export const timeFunctions: readonly SqlFunction[] = [
  special(
    'DATEADD/TIMESTAMPADD(moment, count, unit)',
    'Adds days, or the unit in quotes. A unit that the value lacks changes nothing.',
    (scope, call) => {
      const first = typingArgument(scope, call, 0);
      const [momentOf, countOf, unitOf] = [
        parameterAt(scope, call, 0, 'moment', first),
        parameterAt(scope, call, 1, 'whole'),
        parameterAt(scope, call, 2, 'text?'),
      ];
      return {
        type: first.type,
        evaluate: (...row) => {
          const moment = momentOf(...row);
          if (!moment) return null;
          const [count, unit] = [
            countOf(...row) ?? refuseRow('The count of DATEADD is null.'),
            unitNamed(unitOf(...row) ?? 'DAY'),
          ];
          return valueOfTemporal(moment.isSupported(unit) ? moment.plus(count, unit) : moment);
        },
      };
    },
  ),
  plain(
    'DATEDIFF(from, to, unit)',
    'The whole days, or units, from the first to the second.',
    'bigint',
    ['moment', 'moment', 'text?'],
    difference,
  ),
  plain(
    'DATE_TRUNC(timestamp, unit)',
    'The start of its day, or of that unit.',
    'timestamp',
    ['moment', 'text?'],
    truncated,
  ),
  special(
    'FORMATDATETIME(moment, pattern)',
    "Its text by a Java pattern, such as 'yyyy-MM-dd HH:mm'.",
    (scope, call) => {
      const first = argumentAt(scope, call, 0);
      const [checkType, patternOf] = [
        parameterAt(scope, call, 0, 'moment', first),
        parameterAt(scope, call, 1, 'text'),
      ];
      return {
        type: typeOf('string'),
        evaluate: (...row) =>
          checkType(...row)
            ? formatValue(
                String(first.evaluate(...row)),
                patternOf(...row) ?? refuseRow('The pattern is null.'),
              )
            : null,
      };
    },
  ),
  plain(
    'FROM_UNIXTIME(seconds, pattern, zone)',
    "The text of a Unix time, by default in the machine's zone.",
    'string',
    ['whole', 'text', 'text?'],
    (seconds, pattern, zone) =>
      formatMoment(localTimeAt(seconds * 1000, offsetSecondsAt(seconds * 1000, zone)), pattern),
  ),
  special(
    'PARSEDATETIME/TO_DATE(text, pattern)',
    `A date, a time or a timestamp. ${patternAdvice}`,
    (scope, call) => {
      const [textOf, written] = [parameterAt(scope, call, 0, 'text'), call.args[1]];
      if (written?.kind !== 'string' || !parsedPatterns.includes(written.text))
        throw new SqlError(patternAdvice, written ?? call);
      return {
        type: typeOf(kindOfPattern(written.text)),
        evaluate: (...row) => {
          const text = textOf(...row);
          return text === undefined
            ? null
            : (parsed(text, written.text) ??
                refuseRow(`${quoteShort(text)} does not have the pattern ${written.text}.`));
        },
      };
    },
  ),
  {
    ...isDate,
    compile(scope, call) {
      const [, written] = call.args;
      if (written?.kind === 'string' && !parsedPatterns.includes(written.text))
        scope.warn(written, `${patternAdvice} With another, IS_DATE is false.`);
      return isDate.compile(scope, call);
    },
  },
  clockFunction('CURRENT_DATE()', 'date'),
  clockFunction('CURRENT_TIME()', 'time'),
  clockFunction('CURRENT_TIMESTAMP/NOW()', 'timestamp'),
];

/** `x AT TIME ZONE 'zone'` takes a timestamp to be in the machine's zone, and moves it to the other. */
export const atTimeZone = special('AT TIME ZONE()', '', (scope, call) => {
  const [momentOf, zoneOf] = [parameterAt(scope, call, 0, 'moment'), parameterAt(scope, call, 1, 'text')];
  return {
    type: typeOf('timestamp'),
    hasOffset: true,
    evaluate: (...row) => {
      const moment = momentOf(...row);
      if (!(moment instanceof LocalDateTime))
        return moment ? refuseRow('AT TIME ZONE takes only a timestamp.') : null;
      const epochMs = new Date(valueOfTemporal(moment.withNano(0))).getTime();
      const offset = offsetSecondsAt(epochMs, zoneOf(...row));
      return `${valueOfTemporal(LocalDateTime.ofEpochSecond(epochMs / 1000 + offset, moment.nano(), ZoneOffset.UTC))} ${offset}`;
    },
  };
});
