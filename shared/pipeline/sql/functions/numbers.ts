import type Big from 'big.js';
import { decimalJson } from '../../../schema/big-decimal';
import type { DataType } from '../../../schema/data-type';
import type { Value } from '../../../schema/row';
import { fractionOf } from '../../repeatable-random';
import { converter } from '../cast';
import { typeOf, isInteger, isNumber } from '../compiled';
import { withScale, Decimal, decimalTextOf, scaleOf, roundedToward } from '../decimals';
import {
  type SqlFunction,
  special,
  typingArgument,
  parameterAt,
  plain,
  refuseRow,
  argumentAt,
} from './define';

/** Puts an exact result into a numeric type. An integer that does not fit fails the row. */
function inType(type: DataType, number: Big, scale: number): Value {
  if (type.kind === 'decimal') return withScale(number, scale);
  return converter(
    typeOf('string'),
    type,
  )(isInteger(type) ? number.toFixed(0, Decimal.roundDown) : number.toString().replace(/^-0$/, '0'));
}

/** A function that keeps its argument's type, and works on the shortest decimal text of a float or a double. */
function keepingType(
  signature: string,
  meaning: string,
  work: (number: Big, digits: number) => Big,
  keepsScale = false,
): SqlFunction {
  return special(signature, meaning, (scope, call) => {
    const argument = typingArgument(scope, call, 0);
    const { type, evaluate } = argument;
    const checkType = parameterAt(scope, call, 0, 'number', argument);
    if (!isNumber(type)) return { type, evaluate: (...row) => checkType(...row) ?? null };
    const [textOf, digitsOf] = [decimalTextOf(type), parameterAt(scope, call, 1, 'whole?')];
    return {
      type,
      evaluate: (values, occasion) => {
        const value = evaluate(values, occasion);
        if (value === null) return null;
        if (typeof value === 'number' && !Number.isFinite(value)) return keepsScale ? Math.abs(value) : value;
        const digits = keepsScale
          ? scaleOf(textOf(value))
          : Math.max(-1000, Math.min(digitsOf(values, occasion) ?? 0, 1000));
        return inType(type, work(Decimal(textOf(value)), digits), digits);
      },
    };
  });
}

const ofDouble = (signature: string, meaning: string, work: (number: number) => number): SqlFunction =>
  plain(signature, meaning, 'double', ['number'], work);

const positive = (number: number): number =>
  number <= 0 ? refuseRow(`There is no logarithm of ${number}.`) : number;

/** The first `nextDouble` of a new `java.util.Random`. */
function firstRandom(seed: number): number {
  const next = (state: bigint): bigint => BigInt.asUintN(48, state * 0x5deece66dn + 11n);
  const first = next(BigInt.asIntN(32, BigInt(seed)) ^ 0x5deece66dn);
  return Number(((first >> 22n) << 27n) + (next(first) >> 21n)) / 2 ** 53;
}

export const numberFunctions: readonly SqlFunction[] = [
  keepingType('ABS(number)', 'Without its sign.', (number) => number.abs(), true),
  keepingType('ROUND(number, digits)', 'Rounded half away from zero.', (number, digits) =>
    number.round(digits),
  ),
  keepingType('CEIL/CEILING(number)', 'Rounded up.', (number, digits) => roundedToward(1, number, digits)),
  keepingType('FLOOR(number)', 'Rounded down.', (number, digits) => roundedToward(-1, number, digits)),
  keepingType('TRUNC/TRUNCATE(number, digits)', 'Cut toward zero.', (number, digits) =>
    number.round(digits, Decimal.roundDown),
  ),
  special('MOD(dividend, divisor)', 'The exact remainder, in the type of the divisor.', (scope, call) => {
    const [dividend, divisor] = [argumentAt(scope, call, 0), typingArgument(scope, call, 1)];
    const sides = [dividend, divisor].map((side, at) => ({
      ...side,
      check: parameterAt(scope, call, at, 'number', side),
      textOf: decimalTextOf(side.type),
    }));
    return {
      type: divisor.type,
      evaluate: (...row) => {
        const [a, b] = sides.map(({ check, evaluate, textOf }) =>
          check(...row) === undefined ? undefined : textOf(evaluate(...row)),
        );
        if (a === undefined || b === undefined) return null;
        if (Decimal(b).eq(0)) refuseRow('It divides by zero.');
        return inType(divisor.type, Decimal(a).mod(b), Math.max(scaleOf(a), scaleOf(b)));
      },
    };
  }),
  plain('SIGN(number)', '-1, 0 or 1.', 'int', ['number'], (number) => Math.sign(number) || 0),
  special('TRIM_SCALE(number)', 'Its text without trailing zeros.', (scope, call) => {
    const { type, evaluate } = argumentAt(scope, call, 0);
    const textOf = decimalTextOf(type);
    return {
      type: typeOf('string'),
      evaluate: (...row) => {
        const value = evaluate(...row);
        return value === null ? null : decimalJson(textOf(value));
      },
    };
  }),
  ofDouble('SQRT(number)', 'Its square root.', Math.sqrt),
  plain('POWER(base, exponent)', 'The base to that power.', 'double', ['number', 'number'], Math.pow),
  ofDouble('EXP(number)', 'e to that power.', Math.exp),
  ofDouble('LN(number)', 'Its natural logarithm.', (number) => Math.log(positive(number))),
  ofDouble('LOG10(number)', 'Its logarithm to base 10.', (number) => Math.log10(positive(number))),
  plain('LOG(base, number)', 'Its logarithm to that base.', 'double', ['number', 'number'], (base, number) =>
    base === 10 ? Math.log10(positive(number)) : Math.log(positive(number)) / Math.log(positive(base)),
  ),
  plain('PI()', 'The number π.', 'double', [], () => Math.PI),
  ofDouble('RADIANS(degrees)', 'The angle in radians.', (degrees) => degrees * (Math.PI / 180)),
  ...(['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh'] as const).map((name) =>
    ofDouble(`${name.toUpperCase()}(number)`, `The function ${name}, with angles in radians.`, Math[name]),
  ),
  ofDouble('COT(number)', 'The cotangent.', (number) =>
    Math.tan(number) === 0 ? refuseRow('It divides by zero.') : 1 / Math.tan(number),
  ),
  plain('ATAN2(y, x)', 'The angle of a point.', 'double', ['number', 'number'], Math.atan2),
  special('RAND/RANDOM(seed)', 'From 0 up to 1. With a seed it is the same in every row.', (scope, call) => {
    const seedOf = parameterAt(scope, call, 0, 'whole?');
    return {
      type: typeOf('double'),
      evaluate: (values, occasion) => {
        const seed = seedOf(values, occasion);
        return seed === undefined
          ? fractionOf(occasion.runId, occasion.serial, occasion.draws++)
          : firstRandom(seed);
      },
    };
  }),
];
