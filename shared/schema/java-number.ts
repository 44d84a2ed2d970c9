import { javaTrim } from './java-text';

/** Lays out `d.ddde±x` as Java does: plain from 0.001 up to ten million, otherwise with `E`. */
function layOut(exponential: string): string {
  const [mantissa = '', power = ''] = exponential.split('e');
  const exponent = Number(power);
  const digits = mantissa.replace('.', '').replace(/0+$/, '');
  if (exponent < -3 || exponent >= 7) return `${digits[0]}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

function print(value: number, printMagnitude: (magnitude: number) => string): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  return value < 0 ? `-${printMagnitude(-value)}` : printMagnitude(value);
}

function doubleMagnitude(value: number): string {
  if (value >= 1e-3 && value < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const shortest = value.toExponential();
  return layOut(shortest.includes('.') ? shortest : value.toExponential(1));
}

/** The nearest decimal with so many fraction digits that reads back as the float, if one does. */
function floatDigits(value: number, fractionDigits: number): string | undefined {
  const nearest = value.toExponential(fractionDigits);
  if (Math.fround(Number(nearest)) === value) {
    // JavaScript rounds a tie up, and Java to the even digit.
    const longer = value.toExponential(fractionDigits + 1);
    const isTie = /[02468]5e/.test(longer) && /0{20}e/.test(value.toExponential(30));
    const even = isTie && Number(longer) === value ? longer.replace('5e', 'e') : nearest;
    return Math.fround(Number(even)) === value ? even : nearest;
  }
  // Above a power of two the floats lie twice as far apart, so the farther decimal may be the one.
  if (!Number.isInteger(Math.log2(value))) return undefined;
  const step = 10 ** (Number(nearest.split('e')[1]) - fractionDigits);
  const above = (Number(nearest) + step).toExponential(fractionDigits);
  return Math.fround(Number(above)) === value ? above : undefined;
}

function floatMagnitude(value: number): string {
  // Six digits of a normal float are exact, so a shorter spelling shows up there with trailing zeros.
  for (let fractionDigits = value < 2 ** -126 ? 1 : 5; ; fractionDigits++) {
    const digits = floatDigits(value, fractionDigits);
    if (digits) return layOut(digits);
  }
}

/** `Double.toString` of Java 19 and later: the shortest digits that read back, and never fewer than two. */
export function printDouble(value: number): string {
  return print(value, doubleMagnitude);
}

/** `Float.toString` of Java 19 and later, for a value that is a 32-bit float. */
export function printFloat(value: number): string {
  return print(value, floatMagnitude);
}

const decimalSyntax = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[fFdD]?$/;
const hexSyntax = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i;

/** `Double.parseDouble`; undefined where it throws. */
export function parseDouble(text: string): number | undefined {
  const trimmed = javaTrim(text);
  const decimal = decimalSyntax.exec(trimmed);
  if (decimal) return Number(decimal[1]);
  if (/^[+-]?(NaN|Infinity)$/.test(trimmed)) return Number(trimmed);
  const hex = hexSyntax.exec(trimmed);
  if (!hex) return undefined;
  const [, sign, whole, fraction = '', power] = hex;
  const magnitude = Number(`0x0${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length);
  return sign === '-' ? -magnitude : magnitude;
}

/** `Float.parseFloat`, which rounds once where going through a double would round twice. */
export function parseFloat32(text: string): number | undefined {
  const double = parseDouble(text);
  if (double === undefined) return undefined;
  const inward = Math.fround(double * (1 - Number.EPSILON));
  const outward = Math.fround(double * (1 + Number.EPSILON));
  const decimal =
    inward !== outward && double === (inward + outward) / 2 && decimalSyntax.exec(javaTrim(text));
  if (!decimal) return Math.fround(double);
  const written = significantDigits(decimal[1] ?? '');
  const midpoint = significantDigits(double.toExponential(100));
  if (written === midpoint) return Math.fround(double);
  return written > midpoint ? outward : inward;
}

function significantDigits(decimal: string): string {
  return decimal.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
}

/** Jackson refuses to write a decimal without an exponent beyond this scale. */
const greatestScale = 9999;

/** A decimal as its JSON prints: no exponent and no trailing zeros. Undefined for text that is no decimal. */
export function plainDecimal(text: string): string | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const all = (whole + fraction).replace(/^0+/, '');
  const digits = all.replace(/(?<!0)0+$/, '');
  if (digits === '') return '0';
  const scale = fraction.length - Number(exponent) - (all.length - digits.length);
  if (Math.abs(scale) > greatestScale) return undefined;
  const minus = sign === '-' ? '-' : '';
  if (scale <= 0) return minus + digits + '0'.repeat(-scale);
  const padded = digits.padStart(scale + 1, '0');
  return `${minus}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
}
