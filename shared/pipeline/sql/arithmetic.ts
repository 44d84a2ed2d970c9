import type { DataType } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { RowError } from '../transform';
import { widerOf, isInteger, typeOf, type Scope, type Compiled, isNumber } from './compiled';
import { decimalTextOf, Decimal, withScale, divided, scaleOf } from './decimals';
import { type Expression, SqlError } from './syntax';

type Operation = (left: Value, right: Value) => Value;

function refuseZero(): never {
  throw new RowError('It divides by zero.');
}

function integerOperation(operator: string, bits: 32 | 64): Operation {
  const exact = (a: bigint, b: bigint): bigint => {
    if (operator === '+') return a + b;
    if (operator === '-') return a - b;
    if (operator === '*') return a * b;
    return b === 0n ? refuseZero() : operator === '/' ? a / b : a % b;
  };
  return (left, right) => {
    const wrapped = BigInt.asIntN(bits, exact(BigInt(left as bigint), BigInt(right as bigint)));
    return bits === 32 ? Number(wrapped) : wrapped;
  };
}

function doubleOperation(operator: string): Operation {
  return (left, right) => {
    const [a, b] = [Number(left), Number(right)];
    if (operator === '+') return a + b;
    if (operator === '-') return a - b;
    return operator === '*' ? a * b : operator === '/' ? a / b : a % b;
  };
}

function decimalOperation(
  operator: string,
  leftType: DataType,
  rightType: DataType,
  scale: number,
): Operation {
  const [leftText, rightText] = [decimalTextOf(leftType), decimalTextOf(rightType)];
  return (left, right) => {
    const texts = [leftText(left), rightText(right)] as const;
    const [a, b] = [Decimal(texts[0]), Decimal(texts[1])];
    if (operator === '*') return withScale(a.times(b).round(scale), scale);
    if ((operator === '/' || operator === '%') && b.eq(0)) refuseZero();
    if (operator === '/') return withScale(divided(a, b, scale), scale);
    return withScale(
      operator === '+' ? a.plus(b) : operator === '-' ? a.minus(b) : a.mod(b),
      Math.max(...texts.map(scaleOf)),
    );
  };
}

function resultOf(operator: string, left: DataType, right: DataType): [DataType, Operation] {
  const wider = widerOf(left, right);
  if (wider.kind === 'decimal') return [wider, decimalOperation(operator, left, right, wider.scale)];
  if (!isInteger(wider)) return [typeOf('double'), doubleOperation(operator)];
  return wider.kind === 'bigint'
    ? [wider, integerOperation(operator, 64)]
    : [typeOf('int'), integerOperation(operator, 32)];
}

export function compileArithmetic(
  scope: Scope,
  expression: Expression & { operator: string; left: Expression; right: Expression },
): Compiled {
  const { operator } = expression;
  const [left, right] = [expression.left, expression.right].map((side) => {
    const compiled = scope.value(side);
    if (isNumber(compiled.type)) return compiled;
    const advice = operator === '+' && compiled.type.kind === 'string' ? ' To join text, use ||.' : '';
    throw new SqlError(
      `${operator} needs numbers, but ${side.printed} is ${compiled.type.kind}.${advice}`,
      side,
    );
  }) as [Compiled, Compiled];
  const [type, operate] = resultOf(operator, left.type, right.type);
  return {
    type,
    evaluate: (values, occasion) => {
      const [a, b] = [left.evaluate(values, occasion), right.evaluate(values, occasion)];
      return a === null || b === null ? null : operate(a, b);
    },
  };
}

export function compileSign(scope: Scope, expression: Expression & { kind: 'signed' }): Compiled {
  const { type, evaluate } = scope.value(expression.inner);
  if (expression.sign === '+' || !['int', 'bigint', 'double', 'float'].includes(type.kind)) {
    const reason =
      expression.sign === '+'
        ? 'a plus sign before a value. Leave it out.'
        : `a minus sign before ${type.kind}. Write 0 - x.`;
    return { type, evaluate: scope.fault(new SqlError(`SeaTunnel cannot work out ${reason}`, expression)) };
  }
  return {
    type,
    evaluate: (values, occasion) => {
      const value = evaluate(values, occasion);
      if (value === null) throw new RowError(`${expression.printed} fails on null. Write 0 - x.`);
      if (typeof value === 'bigint') return BigInt.asIntN(64, -value);
      return type.kind === 'int' ? -Number(value) | 0 : -Number(value);
    },
  };
}
