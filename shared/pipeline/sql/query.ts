import type { Field } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import type { RowOccasion, Step } from '../transform';
import type { Compiled, Scope } from './compiled';
import { type Remarks, Compiler } from './compiler';
import { type SelectItem, SqlError, type LateralView, type Query } from './syntax';

interface Output extends Compiled {
  readonly name: string;
  readonly isChanged: boolean;
  readonly copyOf?: string;
}

function outputsOf(scope: Scope, input: readonly Field[], item: SelectItem): Output[] {
  const { expression, alias } = item;
  if (!expression)
    return input.map(({ name, type }, at) => ({
      name,
      type,
      isChanged: false,
      evaluate: (values) => values[at] ?? null,
    }));
  const compiled = scope.value(expression);
  const column = expression.kind === 'column' ? expression.path : undefined;
  const name = alias ?? column?.at(-1) ?? expression.printed;
  const message = "SeaTunnel's JSON cannot print a timestamp with a zone. Put it in FORMATDATETIME.";
  const evaluate = compiled.hasOffset ? scope.fault(new SqlError(message, expression)) : compiled.evaluate;
  const copied = expression.kind === 'cast' && compiled.type.kind === 'bytes' ? expression.inner : expression;
  const copyOf =
    copied.kind === 'column' && copied.path.length === 1 && !copied.hasSubscript ? copied.path[0] : undefined;
  return [
    { name, type: compiled.type, evaluate, copyOf, isChanged: column?.length !== 1 || column[0] !== name },
  ];
}

interface Explosion {
  readonly fields: readonly Field[];
  apply(values: readonly Value[], occasion: RowOccasion): (readonly Value[])[];
}

/** A column is looked for among the selected ones. A function reads the selected row too, but by the input's positions. */
function explosionOf(
  { array, name, isOuter }: LateralView,
  input: readonly Field[],
  selected: readonly Field[],
  remarks: Remarks,
): Explosion {
  const byPosition = input.flatMap((field, at) =>
    selected[at] ? { name: field.name, type: selected[at].type } : [],
  );
  const isColumn = array.kind === 'column';
  const scope = new Compiler(isColumn ? selected : byPosition, remarks);
  if (isColumn && !selected.some((field) => field.name === array.path.at(-1)))
    throw new SqlError(`EXPLODE runs after the select list, so ${array.printed} must be selected.`, array);
  if (!isColumn && input.some((field, at) => selected[at]?.name !== field.name))
    scope.warn(
      array,
      "A function in EXPLODE reads the selected row by the input's positions, so it is safe only with SELECT *.",
    );
  const { type, evaluate } = scope.value(array);
  if (type.kind !== 'array')
    throw new SqlError(`EXPLODE needs an array, but ${array.printed} is ${type.kind}.`, array);
  const existing = selected.findIndex((field) => field.name === name);
  const position = existing < 0 ? selected.length : existing;
  return {
    fields: selected.toSpliced(position, 1, { name, type: type.element }),
    apply(values, occasion) {
      const all = (evaluate(values, occasion) ?? []) as readonly Value[];
      const items = !isOuter ? all.filter((item) => item !== null) : all.length > 0 ? all : [null];
      return items.map((item) => values.toSpliced(position, 1, item));
    },
  };
}

/** Throws `SqlError` for a query that SeaTunnel refuses before any row. */
export function compileQuery(query: Query, input: readonly Field[], remarks: Remarks): Step {
  const scope = new Compiler(input, remarks);
  for (const clause of query.ignored) scope.warn(clause, `SeaTunnel ignores ${clause.word}.`);
  const keeps = query.where && scope.condition(query.where);
  const outputs: Output[] = [];
  for (const item of query.items) {
    for (const output of outputsOf(scope, input, item)) {
      if (outputs.some(({ name }) => name === output.name))
        throw new SqlError(`Two columns are named "${output.name}". Give one another name with AS.`, item);
      outputs.push(output);
    }
  }
  let fields: readonly Field[] = outputs.map(({ name, type }) => ({ name, type }));
  const explosions = query.lateralViews.map((view) => {
    const explosion = explosionOf(view, input, fields, remarks);
    ({ fields } = explosion);
    return explosion;
  });
  const evaluators = outputs.map(({ evaluate }) => evaluate);
  const whyDropped: Step['whyDropped'] = ({ values }, occasion) =>
    keeps?.(values, occasion) === false
      ? `WHERE ${query.where?.printed} is false.`
      : 'EXPLODE found no item.';
  return {
    fields,
    changed: [...outputs.filter(({ isChanged }) => isChanged), ...query.lateralViews].map(({ name }) => name),
    copies: new Map(
      outputs.flatMap(({ name, copyOf }) =>
        copyOf === undefined || explosions.length > 0 ? [] : [[name, copyOf]],
      ),
    ),
    usesPatterns: remarks.usesPatterns,
    whyDropped: keeps || explosions.length > 0 ? whyDropped : undefined,
    apply({ kind, values }, occasion) {
      if (keeps && !keeps(values, occasion)) return [];
      const selected = evaluators.map((evaluate) => evaluate(values, occasion));
      if (explosions.length === 0) return [{ kind, values: selected }];
      const exploded = explosions.reduce<(readonly Value[])[]>(
        (rows, { apply }) => rows.flatMap((row) => apply(row, occasion)),
        [selected],
      );
      return exploded.map((each) => ({ kind, values: each }));
    },
  };
}
