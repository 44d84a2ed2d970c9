import { LocalDate, LocalTime } from '@js-joda/core';
import { quoteShort } from '../../message/subject';
import { readDecimal } from '../../schema/big-decimal';
import type { ScalarKind, DataType } from '../../schema/data-type';
import { parseFloat32, parseDouble } from '../../schema/java-number';
import { utf8, encodable, asciiDigits } from '../../schema/java-text';
import { integerLimits } from '../../schema/read-value';
import type { Value } from '../../schema/row';
import { printType } from '../../schema/type-text';
import type { Range } from '../../text/range';
import { didYouMean, nearestName } from '../../text/spelling';
import { valueOfTemporal, localTimeAt } from '../java/moments';
import { javaText } from '../java/to-string';
import { RowError } from '../transform';
import { isNumber, isTemporal, type Compiled, type Scope, isInteger, widerOf, typeOf } from './compiled';
import { withScale, roundedToward, Decimal } from './decimals';
import { type CastTarget, SqlError, type Expression } from './syntax';

const namedKinds: Readonly<Record<string, ScalarKind>> = {
  STRING: 'string',
  VARCHAR: 'string',
  TINYINT: 'tinyint',
  SMALLINT: 'smallint',
  INT: 'int',
  INTEGER: 'int',
  BIGINT: 'bigint',
  LONG: 'bigint',
  FLOAT: 'float',
  DOUBLE: 'double',
  BOOLEAN: 'boolean',
  BINARY: 'bytes',
  TIMESTAMP: 'timestamp',
  DATETIME: 'timestamp',
  DATE: 'date',
  TIME: 'time',
};

const integers = ['tinyint', 'smallint', 'int', 'bigint', 'string'];
const fractions = [...integers, 'float', 'double'];
/** What SeaTunnel lets be cast to each type. A type that is not listed takes any other. */
const allowedSources: Readonly<Record<string, readonly string[]>> = {
  tinyint: ['tinyint', 'string'],
  smallint: ['tinyint', 'smallint', 'string'],
  int: integers,
  bigint: integers,
  float: fractions,
  double: fractions,
  boolean: ['boolean', ...fractions],
  timestamp: ['timestamp', 'bigint'],
  date: ['date', 'timestamp', 'int'],
  time: ['time', 'timestamp', 'int'],
};

function momentConverter(
  from: DataType['kind'],
  to: DataType['kind'],
): ((value: Value) => Value) | undefined {
  if (from === 'timestamp') return (value) => String(value).split('T')[to === 'date' ? 0 : 1] ?? null;
  if (to === 'timestamp')
    return from === 'bigint' ? (value) => valueOfTemporal(localTimeAt(Number(value))) : undefined;
  if (from !== 'int') return undefined;
  const ofDigits = to === 'date' ? LocalDate : LocalTime;
  return (value) =>
    valueOfTemporal(
      ofDigits.of(
        Math.trunc(Number(value) / 1e4),
        Math.trunc(Number(value) / 100) % 100,
        Number(value) % 100,
      ),
    );
}

/** Gives undefined for text that is no value of the type. */
function textReader(to: DataType, from: DataType): (text: string) => Value | undefined {
  switch (to.kind) {
    case 'string':
      return (text) => text;
    case 'bytes':
      return (text) => utf8(encodable(text));
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint': {
      const [greatest, { kind }] = [integerLimits[to.kind], to];
      return (text) => {
        const digits = asciiDigits(text);
        const whole = /^[+-]?0*\d{1,19}$/.test(digits) ? BigInt(digits) : undefined;
        if (whole === undefined || whole > greatest || whole < -greatest - 1n) return undefined;
        return kind === 'bigint' ? whole : Number(whole);
      };
    }
    case 'float':
      return parseFloat32;
    case 'double':
      return parseDouble;
    case 'decimal':
      return (text) => {
        const decimal = readDecimal(text);
        return decimal && withScale(roundedToward(1, Decimal(decimal), to.scale), to.scale);
      };
    case 'boolean':
      return (text) =>
        isNumber(from)
          ? { 0: false, 1: true }[Number(text)]
          : /^(true|1)$/i.test(text) || (/^(false|0)$/i.test(text) ? false : undefined);
    default:
      return () => undefined;
  }
}

/** Converts a value as SeaTunnel does, which is mostly by way of its text. The function throws `RowError`. */
export function converter(from: DataType, to: DataType): (value: Value) => Value {
  if (from.kind === to.kind && to.kind !== 'decimal') return (value) => value;
  const [print, read] = [javaText(from), textReader(to, from)];
  const throughText = (value: Value): Value => {
    const converted = read(print(value));
    if (converted === undefined)
      throw new RowError(`${quoteShort(print(value))} cannot be cast to ${printType(to)}.`);
    return converted;
  };
  const convert = (isTemporal(to) && momentConverter(from.kind, to.kind)) || throughText;
  return (value) => (value === null ? null : convert(value));
}

export function converted({ type, evaluate }: Compiled, to: DataType): Compiled {
  const convert = converter(type, to);
  return { type: to, evaluate: (values, occasion) => convert(evaluate(values, occasion)) };
}

function targetType({ name, sizes: [precision, scale] }: CastTarget, at: Range): DataType {
  if (name === 'DECIMAL') {
    if (precision !== undefined && scale !== undefined && scale <= 1000)
      return { kind: 'decimal', precision, scale };
    throw new SqlError('A cast to DECIMAL needs both numbers, as DECIMAL(10, 2).', at);
  }
  const kind = namedKinds[name];
  if (kind) return { kind };
  throw new SqlError(
    `SeaTunnel cannot cast to ${name}.${didYouMean(nearestName(name, Object.keys(namedKinds)))}`,
    at,
  );
}

export function compileCast(scope: Scope, expression: Expression & { kind: 'cast' }): Compiled {
  const type = targetType(expression.to, expression);
  const inner = scope.value(expression.inner);
  const from = inner.type;
  if (scope.isChecked && allowedSources[type.kind]?.includes(from.kind) === false) {
    const advice = isTemporal(type) && from.kind === 'string' ? ' Use PARSEDATETIME.' : '';
    throw new SqlError(`SeaTunnel does not cast ${from.kind} to ${expression.to.name}.${advice}`, expression);
  }
  if (type.kind === 'decimal' && !isInteger(from) && !(from.kind === 'decimal' && from.scale <= type.scale))
    scope.warn(
      expression,
      'A cast to DECIMAL rounds up in SeaTunnel, so 1.001 becomes 1.01. Use ROUND first for the nearest value.',
    );
  const convert = converter(from, type);
  const tryToConvert = (value: Value): Value => {
    try {
      return convert(value);
    } catch {
      return null;
    }
  };
  return {
    type,
    evaluate: (values, occasion) =>
      (expression.isTry ? tryToConvert : convert)(inner.evaluate(values, occasion)),
  };
}

/** The type that CASE and MULTI_IF have: the widest of several numbers, or else the one type that all share. */
export function commonType(branches: readonly Compiled[], at: Range): DataType {
  const types = branches.map(({ type }) => type).filter(({ kind }) => kind !== 'null');
  return types.reduce(
    (common, type) => {
      if (isNumber(common) && isNumber(type)) return widerOf(common, type);
      if (printType(common) === printType(type)) return common;
      throw new SqlError(
        `The branches give both ${printType(common)} and ${printType(type)}. Cast them to one type.`,
        at,
      );
    },
    types[0] ?? typeOf('null'),
  );
}
