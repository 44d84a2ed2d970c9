import type { DataType, ScalarKind } from '../../schema/data-type';
import type { Value } from '../../schema/row';
import type { Range } from '../../text/range';
import type { RowOccasion } from '../transform';
import { type Expression, SqlError } from './syntax';

export type Evaluate<Result = Value> = (values: readonly Value[], occasion: RowOccasion) => Result;

/** An expression whose type is known, ready to be worked out for any row. */
export interface Compiled {
  readonly type: DataType;
  readonly evaluate: Evaluate;
  /** It is a timestamp with a zone offset, which only a function can use. Its value is the local time, a space and the offset in seconds. */
  readonly hasOffset?: boolean;
}

/** What the parts of the compiler need of each other, and where they leave their remarks. */
export interface Scope {
  /** True where SeaTunnel works out types before the run, which is in the select list and outside most functions. */
  readonly isChecked: boolean;
  /** Throws `SqlError`. */
  value(expression: Expression): Compiled;
  /** For a place where SeaTunnel finds a fault only when a row reaches it. The result then fails its row. */
  unchecked(expression: Expression): Compiled;
  condition(expression: Expression): Evaluate<boolean>;
  /** The scope of a part that only some rows reach. */
  sometimes(): Scope;
  /** Notes that rows will fail here, and gives the function that fails them. */
  fault(error: SqlError): () => never;
  /** Notes where SeaTunnel does something else than standard SQL does. */
  warn(range: Range, message: string): void;
  /** Notes a pattern, and checks it if it is written out. */
  notePattern(expression: Expression, source?: (written: string) => string): void;
}

export const typeOf = (kind: ScalarKind): DataType => ({ kind });

const numberKinds: readonly string[] = ['tinyint', 'smallint', 'int', 'bigint', 'float', 'double', 'decimal'];

export const isNumber = ({ kind }: DataType): boolean => numberKinds.includes(kind);
export const isInteger = ({ kind }: DataType): boolean => kind.endsWith('int');
export const isTemporal = ({ kind }: DataType): boolean =>
  kind === 'date' || kind === 'time' || kind === 'timestamp';

/** The wider of two numeric types. A decimal wins over any other, and two of them give the larger precision and scale. */
export function widerOf(a: DataType, b: DataType): DataType {
  if (a.kind === 'decimal' && b.kind === 'decimal')
    return {
      kind: 'decimal',
      precision: Math.max(a.precision, b.precision),
      scale: Math.max(a.scale, b.scale),
    };
  return numberKinds.indexOf(a.kind) >= numberKinds.indexOf(b.kind) ? a : b;
}

export function constant(type: DataType, value: Value): Compiled {
  return { type, evaluate: () => value };
}
