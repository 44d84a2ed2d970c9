import { plainDecimal } from './java-number';

// A decimal value is held as the text of Java's BigDecimal, such as `12.500` or `1.2E-7`, because SQL can see its scale.

export interface DecimalParts {
  readonly unscaled: bigint;
  readonly scale: number;
}

const syntax = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
/** Text that BigDecimal would print just as it is, as nearly all amounts are. */
const ordinary = /^(?:-?[1-9]\d*|0)(?:\.\d{1,6})?$/;
/** Jackson refuses to write a decimal without an exponent beyond this scale. */
const greatestScale = 9999;

export function decimalParts(text: string): DecimalParts | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] = syntax.exec(text) ?? [];
  const scale = fraction.length - Number(exponent);
  if (whole === undefined || Math.abs(scale) > greatestScale) return undefined;
  return { unscaled: BigInt(`${sign}0${whole}${fraction}`), scale };
}

export function printDecimal({ unscaled, scale }: DecimalParts): string {
  const sign = unscaled < 0n ? '-' : '';
  const digits = String(unscaled).slice(sign.length);
  const exponent = digits.length - 1 - scale;
  if (scale < 0 || exponent < -6)
    return `${sign}${digits[0]}${digits.length > 1 ? '.' : ''}${digits.slice(1)}E${exponent > 0 ? '+' : ''}${exponent}`;
  const padded = digits.padStart(scale + 1, '0');
  return scale === 0 ? sign + digits : `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
}

/** The value for a decimal's text, or undefined for text that is no decimal. */
export function readDecimal(text: string): string | undefined {
  if (ordinary.test(text)) return text;
  const parts = decimalParts(text);
  return parts && printDecimal(parts);
}

export function withoutTrailingZeros(text: string): string {
  let { unscaled, scale } = decimalParts(text) ?? { unscaled: 0n, scale: 0 };
  if (unscaled === 0n) return '0';
  for (; unscaled % 10n === 0n; scale--) unscaled /= 10n;
  return printDecimal({ unscaled, scale });
}

/** A decimal value as its JSON prints: no exponent and no trailing zeros. */
export function decimalJson(value: string): string {
  if (value.includes('E')) return plainDecimal(value) ?? value;
  return value.endsWith('0') && value.includes('.')
    ? value.replace(/(?<!0)0+$/, '').replace(/\.$/, '')
    : value;
}
