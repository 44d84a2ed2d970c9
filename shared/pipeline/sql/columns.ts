import type { DataType, Field } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import { nearestName, didYouMean } from '../../text/spelling';
import { type Compiled, type Scope, constant, typeOf } from './compiled';
import { type Expression, SqlError } from './syntax';

/** Follows the rest of a path into nested rows. A map takes one last step, which is its key. */
function within({ type, evaluate }: Compiled, [name, ...rest]: readonly string[]): Compiled | undefined {
  if (name === undefined) return { type, evaluate };
  const step = (innerType: DataType, read: (outer: Value) => Value | undefined): Compiled => ({
    type: innerType,
    evaluate: (values, occasion) => {
      const outer = evaluate(values, occasion);
      return outer === null ? null : (read(outer) ?? null);
    },
  });
  if (type.kind === 'map' && rest.length === 0)
    return step(type.value, (map) => (map as ReadonlyMap<Value, Value>).get(name));
  const position = type.kind === 'row' ? type.fields.findIndex((field) => field.name === name) : -1;
  const field = type.kind === 'row' ? type.fields[position] : undefined;
  return (
    field &&
    within(
      step(field.type, (row) => (row as readonly Value[])[position]),
      rest,
    )
  );
}

export function compileColumn(
  scope: Scope,
  fields: readonly Field[],
  expression: Expression & { kind: 'column' },
): Compiled {
  const { path, printed } = expression;
  const named = (name: string | undefined): Compiled | undefined => {
    const position = fields.findIndex((field) => field.name === name);
    const type = fields[position]?.type;
    return type && { type, evaluate: (values) => values[position] ?? null };
  };
  if (expression.hasSubscript)
    scope.warn(expression, 'SeaTunnel ignores a subscript, and gives the whole column.');
  const outer = named(path[0]);
  const nested = outer && path.length > 1 ? within(outer, path.slice(1)) : undefined;
  const topLevel = named(path.at(-1));
  if (topLevel && nested)
    scope.warn(
      expression,
      `SeaTunnel gives the column ${path.at(-1)} here and not the nested field, because it looks for the last name first.`,
    );
  const found = topLevel ?? nested;
  if (found) return found;
  if (/^(true|false)$/i.test(printed)) return constant(typeOf('boolean'), /^t/i.test(printed));
  const meant = nearestName(
    printed.replaceAll('"', ''),
    fields.map(({ name }) => name),
  );
  const advice = printed.startsWith('"')
    ? ' Write text in single quotes, and a name in backticks.'
    : didYouMean(meant);
  throw new SqlError(
    `The input has no column ${printed.startsWith('"') ? printed : `"${printed}"`}.${advice}`,
    expression,
  );
}
