import Big from 'big.js';
import { quoteShort } from '../../message/subject';
import { decimalParts, printDecimal, readDecimal } from '../../schema/big-decimal';
import type { DataType } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { javaText } from '../java/to-string';
import { RowError } from '../transform';

/** A constructor of our own, since the places of a division are a setting of the constructor. */
export const Decimal = Big();

export const scaleOf = (value: string): number => decimalParts(value)?.scale ?? 0;

/** The decimal value with exactly this many digits after the point. The number must have no more than that. */
export function withScale(number: Big, scale: number): string {
  return printDecimal({ unscaled: BigInt(number.times(`1e${scale}`).toFixed(0)), scale });
}

export function divided(dividend: Big, divisor: Big, scale: number): Big {
  Decimal.DP = scale;
  return dividend.div(divisor);
}

/** Rounds toward positive or negative infinity, which big.js has no mode for. */
export function roundedToward(sign: 1 | -1, number: Big, scale: number): Big {
  return number.round(scale, number.s === sign ? Decimal.roundUp : Decimal.roundDown);
}

/** The decimal text of any number. For a float or a double it is the shortest one, as in Java. */
export function decimalTextOf(type: DataType): (value: Value) => string {
  const print = javaText(type);
  return (value) => {
    const text = readDecimal(print(value));
    if (text === undefined) throw new RowError(`${quoteShort(print(value))} is not a decimal number.`);
    return text;
  };
}
