import type { DataType } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { matchesWhole } from '../java/pattern';
import { javaText } from '../java/to-string';
import { RowError } from '../transform';
import { isNumber, type Scope, isTemporal, type Evaluate } from './compiled';
import { type Expression, SqlError } from './syntax';

// SeaTunnel's conditions are true or false. They have no "unknown", as those of standard SQL do.

type Test = (left: Value, right: Value) => boolean;
type Comparison = Expression & {
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
};

/** Numbers are compared as doubles, and values of unlike types are simply unequal. */
export function equality(left: DataType, right: DataType): Test {
  if (isNumber(left) && isNumber(right)) return (a, b) => a !== null && b !== null && Number(a) === Number(b);
  return left.kind === right.kind ? (a, b) => a !== null && a === b : () => false;
}

function ordering(scope: Scope, expression: Comparison, left: DataType, right: DataType): Test {
  const { operator } = expression;
  const areNumbers = isNumber(left) && isNumber(right);
  const areTexts = left.kind === right.kind && (left.kind === 'string' || isTemporal(left));
  if (left.kind === 'null' || right.kind === 'null') return () => false;
  if (!areNumbers && !areTexts) {
    const fail = scope.fault(
      new SqlError(`SeaTunnel cannot compare ${left.kind} with ${right.kind} by ${operator}.`, expression),
    );
    return (a, b) => a !== null && b !== null && fail();
  }
  return (first, second) => {
    if (first === null || second === null) return false;
    const [a, b] = areNumbers ? [Number(first), Number(second)] : [String(first), String(second)];
    return operator === '<' ? a < b : operator === '<=' ? a <= b : operator === '>' ? a > b : a >= b;
  };
}

const isLiteral = (expression: Expression): boolean =>
  ['string', 'number', 'moment'].includes(expression.kind) ||
  (expression.kind === 'signed' && isLiteral(expression.inner));

function compileComparison(
  scope: Scope,
  expression: Comparison,
  notNull: ReadonlySet<string>,
): Evaluate<boolean> {
  const { operator } = expression;
  const [left, right] = [scope.unchecked(expression.left), scope.unchecked(expression.right)];
  const equals = equality(left.type, right.type);
  const isInequality = operator === '<>' || operator === '!=';
  const isEquality = isInequality || operator === '=';
  const kinds = [left.type.kind, right.type.kind];
  const nullable = [expression.left, expression.right].find(
    (side) => side.kind === 'column' && !/^(true|false)$/i.test(side.printed) && !notNull.has(side.printed),
  );
  if (
    isEquality &&
    !kinds.includes('null') &&
    kinds[0] !== kinds[1] &&
    !(isNumber(left.type) && isNumber(right.type))
  )
    scope.warn(expression, `SeaTunnel converts nothing here, so ${kinds[0]} never equals ${kinds[1]}.`);
  else if (
    isInequality &&
    nullable &&
    [expression.left, expression.right].every((side) => side.kind === 'column' || isLiteral(side))
  )
    scope.warn(
      expression,
      `In SeaTunnel ${operator} is true when ${nullable.printed} is null, unlike in standard SQL. To leave such rows out, add AND ${nullable.printed} IS NOT NULL.`,
    );
  const test: Test = isInequality
    ? (a, b) => (a !== null || b !== null) && !equals(a, b)
    : isEquality
      ? equals
      : ordering(scope, expression, left.type, right.type);
  return (values, occasion) => test(left.evaluate(values, occasion), right.evaluate(values, occasion));
}

/** Only a first or last `%` or `_`, and a closing `_%`, are wildcards. The rest is a regular expression. */
function likePattern(written: string): string {
  return written.replace(/^%|_?%$|^_|_$/g, (wildcards) => wildcards.replace('_', '.').replace('%', '.*'));
}

function compileLike(scope: Scope, expression: Expression & { kind: 'like' }): Evaluate<boolean> {
  const [left, right] = [scope.unchecked(expression.left), scope.unchecked(expression.right)];
  const [leftText, rightText] = [javaText(left.type), javaText(right.type)];
  scope.notePattern(expression.right, likePattern);
  const middle =
    expression.right.kind === 'string' ? expression.right.text.replace(/^%|_?%$|^_|_$/g, '') : '';
  if (expression.ignoresCase)
    scope.warn(expression, 'ILIKE minds case in SeaTunnel, just as LIKE does. Compare LOWER(x) instead.');
  if (/[%.*+?|()[\]{}^$\\]/.test(middle))
    scope.warn(
      expression.right,
      'In SeaTunnel this pattern is a regular expression, and % and _ are wildcards only at its ends.',
    );
  return (values, occasion) => {
    const [text, pattern] = [left.evaluate(values, occasion), right.evaluate(values, occasion)];
    return (
      text !== null &&
      pattern !== null &&
      matchesWhole(likePattern(rightText(pattern)), leftText(text)) !== expression.isNegated
    );
  };
}

function compileIn(scope: Scope, { left, items, isNegated }: Expression & { kind: 'in' }): Evaluate<boolean> {
  const sought = scope.unchecked(left);
  const listed = items
    .map((item) => scope.unchecked(item))
    .map(({ type, evaluate }) => ({ evaluate, equals: equality(sought.type, type) }));
  return (values, occasion) => {
    const value = sought.evaluate(values, occasion);
    if (value === null) return listed[0]?.evaluate(values, occasion) === null;
    return listed.some(({ evaluate, equals }) => equals(value, evaluate(values, occasion))) !== isNegated;
  };
}

function compileBoolean(scope: Scope, expression: Expression): Evaluate<boolean> {
  const { type, evaluate } = scope.unchecked(expression);
  const fail =
    type.kind !== 'boolean' &&
    type.kind !== 'null' &&
    scope.fault(new SqlError(`${expression.printed} is ${type.kind}, and not a condition.`, expression));
  if (fail) return fail;
  return (values, occasion) => {
    const value = evaluate(values, occasion);
    if (value === null && expression.kind !== 'call')
      throw new RowError(
        `${expression.printed} is null, which SeaTunnel cannot take as a condition. Write ${expression.printed} = true.`,
      );
    return value === true;
  };
}

/** The values whose nullness a condition tests, so that its author has evidently thought of nulls. */
function testedForNull(expression: Expression): string[] {
  if (expression.kind === 'is-null') return [expression.inner.printed];
  if (expression.kind === 'group') return testedForNull(expression.inner);
  return expression.kind === 'logic' ? [expression.left, expression.right].flatMap(testedForNull) : [];
}

export function isCondition(expression: Expression): boolean {
  return expression.kind === 'group'
    ? isCondition(expression.inner)
    : ['comparison', 'logic', 'like', 'in', 'is-null'].includes(expression.kind);
}

export function compileCondition(
  scope: Scope,
  expression: Expression,
  notNull = new Set(testedForNull(expression)),
): Evaluate<boolean> {
  switch (expression.kind) {
    case 'group':
      return compileCondition(scope, expression.inner, notNull);
    case 'comparison':
      return compileComparison(scope, expression, notNull);
    case 'like':
      return compileLike(scope, expression);
    case 'in':
      return compileIn(scope, expression);
    case 'is-null': {
      const { evaluate } = scope.unchecked(expression.inner);
      return (values, occasion) => (evaluate(values, occasion) === null) !== expression.isNegated;
    }
    case 'logic': {
      const [left, right] = [
        compileCondition(scope, expression.left, notNull),
        compileCondition(scope, expression.right, notNull),
      ];
      // Both sides are always worked out, so the first cannot keep the second from failing.
      return (values, occasion) => {
        const [a, b] = [left(values, occasion), right(values, occasion)];
        return expression.operator === 'OR' ? a || b : a && b;
      };
    }
    default:
      return compileBoolean(scope, expression);
  }
}
