import type { DataType } from '../../../schema/data-type';
import type { Value } from '../../../schema/row';
import { printType } from '../../../schema/type-text';
import { uuidOf } from '../../repeatable-random';
import { firstBranch } from '../branches';
import { converter, commonType, converted } from '../cast';
import { type Scope, type Compiled, type Evaluate, isNumber, widerOf, typeOf } from '../compiled';
import { SqlError, type Expression } from '../syntax';
import { type Call, typingArgument, refuseRow, type SqlFunction, special, argumentAt } from './define';

// The functions that choose between values, and those that build arrays and maps.

function firstNotNull(scope: Scope, call: Call): Compiled {
  if (call.name === 'IFNULL' && call.args.length !== 2)
    throw new SqlError('IFNULL takes two arguments.', call);
  const deciding = Math.max(
    0,
    call.args.findIndex(({ kind }) => kind !== 'null'),
  );
  const { type } = typingArgument(scope, call, deciding);
  const choices = call.args
    .map((written) => scope.unchecked(written))
    .map((choice) => ({ ...choice, convert: converter(choice.type, type) }));
  return {
    type,
    evaluate: (...row) => {
      const values = choices.map(({ evaluate }) => evaluate(...row));
      const at = values.findIndex((value) => value !== null);
      return choices[at]?.convert(values[at] ?? null) ?? null;
    },
  };
}

function multiIf(scope: Scope, call: Call): Compiled {
  const { args } = call;
  if (args.length < 3 || args.length % 2 === 0)
    throw new SqlError('MULTI_IF takes pairs of a condition and a value, and then a default.', call);
  const isResult = (at: number): boolean => at % 2 === 1 || at === args.length - 1;
  const tests = args
    .filter((_, at) => !isResult(at))
    .map((written) =>
      written.kind === 'in' || written.kind === 'is-null'
        ? scope.fault(new SqlError('MULTI_IF cannot work out a bare IN or IS NULL. Use CASE WHEN.', written))
        : scope.condition(written),
    );
  const results = args.filter((_, at) => isResult(at)).map((written) => scope.value(written));
  return firstBranch(tests, results, commonType(results, call));
}

/** Gives the items one type: numbers widen, and other mixtures become strings. */
function itemsOf(
  scope: Scope,
  call: Call,
  written: readonly Expression[],
): { type: DataType; items: Evaluate[] } {
  const compiled = written.map((item) => {
    const isAllowed =
      ['null', 'string', 'number', 'column'].includes(item.kind) ||
      (item.kind === 'call' && ['ARRAY', 'MAP'].includes(item.name));
    if (isAllowed) return scope.value(item);
    throw new SqlError(
      `${call.name} takes only columns, literals without a sign, ARRAY and MAP. Work this out in an earlier Sql transform.`,
      item,
    );
  });
  const types = compiled.map(({ type }) => type).filter(({ kind }) => kind !== 'null');
  const type = types.reduce(
    (common, next) =>
      isNumber(common) && isNumber(next)
        ? widerOf(common, next)
        : printType(common) === printType(next)
          ? common
          : typeOf('string'),
    types[0] ?? typeOf('string'),
  );
  return {
    type,
    items: compiled.map((item) => (item.type.kind === type.kind ? item : converted(item, type)).evaluate),
  };
}

function buildMap(scope: Scope, call: Call): Compiled {
  if (call.args.length === 0 || call.args.length % 2 === 1)
    throw new SqlError('MAP takes pairs of a key and a value.', call);
  const [keys, values] = [0, 1].map((side) =>
    itemsOf(
      scope,
      call,
      call.args.filter((_, at) => at % 2 === side),
    ),
  ) as [ReturnType<typeof itemsOf>, ReturnType<typeof itemsOf>];
  const type: DataType = { kind: 'map', key: keys.type, value: values.type };
  if (keys.type.kind !== 'string')
    return { type, evaluate: scope.fault(new SqlError('The keys of MAP must be text.', call)) };
  return {
    type,
    evaluate: (...row) =>
      new Map(
        keys.items.map((key, at) => [
          key(...row) ?? refuseRow('A key of MAP is null.'),
          values.items[at]?.(...row) ?? null,
        ]),
      ),
  };
}

function extreme(name: string, meaning: string, sign: 1 | -1): SqlFunction {
  return special(`${name}(array)`, meaning, (scope, call) => {
    const { type, evaluate } = typingArgument(scope, call, 0);
    if (type.kind !== 'array') throw new SqlError(`${name} needs an array.`, call);
    const rank = (item: Value): number | string => (isNumber(type.element) ? Number(item) : String(item));
    const beats = (a: Value, b: Value): boolean => (sign === 1 ? rank(a) > rank(b) : rank(a) < rank(b));
    return {
      type: type.element,
      evaluate: (...row) =>
        ((evaluate(...row) ?? []) as readonly Value[]).reduce(
          (best, item) => (item !== null && (best === null || beats(item, best)) ? item : best),
          null,
        ),
    };
  });
}

export const choiceFunctions: readonly SqlFunction[] = [
  special(
    'COALESCE/IFNULL(value, ...)',
    'The first that is not null, cast to the type of the first.',
    firstNotNull,
  ),
  special(
    'NULLIF(value, other)',
    'Null if both have the same type and value, and otherwise the first.',
    (scope, call) => {
      const [first, other] = [typingArgument(scope, call, 0), argumentAt(scope, call, 1)];
      const isSameType = first.type.kind === other.type.kind;
      if (!isSameType && other.type.kind !== 'null')
        scope.warn(
          call,
          `NULLIF never gives null here, because ${first.type.kind} and ${other.type.kind} are unlike types.`,
        );
      return {
        type: first.type,
        evaluate: (...row) => {
          const [value, compared] = [first.evaluate(...row), other.evaluate(...row)];
          return isSameType && Object.is(value, compared) ? null : value;
        },
      };
    },
  ),
  special(
    'MULTI_IF(condition, value, ..., default)',
    'The value after the first condition that holds.',
    multiIf,
  ),
  special('ARRAY(item, ...)', 'An array of columns and literals.', (scope, call) => {
    const { type, items } = itemsOf(scope, call, call.args);
    return {
      type: { kind: 'array', element: type },
      evaluate: (...row) => items.map((item) => item(...row)),
    };
  }),
  special('MAP(key, value, ...)', 'A map of columns and literals, in the written order.', buildMap),
  extreme('ARRAY_MAX', 'Its greatest item.', 1),
  extreme('ARRAY_MIN', 'Its least item.', -1),
  special('UUID()', 'A new UUID for each row.', () => ({
    type: typeOf('string'),
    evaluate: (_values, occasion) => uuidOf(occasion.runId, occasion.serial, occasion.draws++),
  })),
];
