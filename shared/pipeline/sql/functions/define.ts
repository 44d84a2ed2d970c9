import type { DataType, ScalarKind } from '../../../schema/data-type';
import type { Value } from '../../../schema/row';
import { counted } from '../../../text/figures';
import type { Temporal } from '../../java/date-pattern';
import { temporalOf } from '../../java/moments';
import { RowError } from '../../transform';
import { type Scope, type Compiled, isNumber, isTemporal, typeOf, type Evaluate } from '../compiled';
import { type Expression, SqlError } from '../syntax';

export type Call = Expression & { readonly kind: 'call' };

export interface SqlFunction {
  readonly names: readonly string[];
  /** What stands between the brackets, as the editor shows it. */
  readonly parameters: string;
  readonly meaning: string;
  compile(scope: Scope, call: Call): Compiled;
}

/** What a function's body gets for each kind of parameter. */
interface Given {
  text: string;
  /** Text that is a regular expression. */
  pattern: string;
  /** Any number, cut to a whole one. */
  whole: number;
  number: number;
  moment: Temporal;
}

type Kind = keyof Given;
/** A parameter with `?` may be left out, and a null counts as leaving it out. A null for any other makes the result null. */
type Parameter = Kind | `${Kind}?`;
type Arguments<Parameters extends readonly Parameter[]> = {
  [At in keyof Parameters]: Parameters[At] extends `${infer Optional extends Kind}?`
    ? Given[Optional] | undefined
    : Given[Parameters[At] & Kind];
};

const isText = ({ kind }: DataType): boolean => kind === 'string';
const readers: Readonly<
  Record<Kind, { what: string; fits(type: DataType): boolean; read(value: Value): unknown }>
> = {
  text: { what: 'text', fits: isText, read: String },
  pattern: { what: 'text', fits: isText, read: String },
  whole: { what: 'a number', fits: isNumber, read: (value) => Math.trunc(Number(value)) },
  number: { what: 'a number', fits: isNumber, read: Number },
  moment: {
    what: 'a date or a time',
    fits: isTemporal,
    read: (value) => temporalOf(String(value).split(' ')[0] ?? ''),
  },
};

/** `signature` is such as `UPPER/UCASE(text)`. */
export function special(signature: string, meaning: string, compile: SqlFunction['compile']): SqlFunction {
  const [names = '', parameters = ''] = signature.split(/[()]/);
  return { names: names.split('/'), parameters, meaning, compile };
}

/** The argument at a place. A missing one is a fault that fails the row. */
export function argumentAt(scope: Scope, call: Call, at: number): Compiled {
  const written = call.args[at];
  if (written) return scope.unchecked(written);
  return {
    type: typeOf('null'),
    evaluate: scope.fault(new SqlError(`${call.name} needs at least ${counted(at + 1, 'argument')}.`, call)),
  };
}

/** Like `argumentAt`, for an argument that decides the type of the result, and so is checked before the run. */
export function typingArgument(scope: Scope, call: Call, at: number): Compiled {
  const written = call.args[at];
  if (written) return scope.value(written);
  throw new SqlError(`${call.name} needs at least ${counted(at + 1, 'argument')}.`, call);
}

/** Gives a parameter's value for a row, and undefined for null or for one that is left out. */
export function parameterAt<Wanted extends Kind>(
  scope: Scope,
  call: Call,
  at: number,
  parameter: Wanted | `${Wanted}?`,
  given?: Compiled,
): Evaluate<Given[Wanted] | undefined> {
  const written = call.args[at];
  if (!written && parameter.endsWith('?')) return () => undefined;
  const kind = parameter.replace('?', '') as Kind;
  const { what, fits, read } = readers[kind];
  const { type, evaluate } = given ?? argumentAt(scope, call, at);
  if (kind === 'pattern' && written) scope.notePattern(written);
  const misfit =
    written &&
    type.kind !== 'null' &&
    !fits(type) &&
    scope.fault(
      new SqlError(`${call.name} needs ${what} here, but ${written.printed} is ${type.kind}.`, written),
    );
  return (values, occasion) => {
    const value = evaluate(values, occasion);
    return value === null ? undefined : ((misfit || read)(value) as Given[Wanted]);
  };
}

/** A function whose result has one type, whatever its arguments are. Surplus arguments are ignored. */
export function plain<const Parameters extends readonly Parameter[]>(
  signature: string,
  meaning: string,
  result: ScalarKind | DataType,
  parameters: Parameters,
  body: (...given: Arguments<Parameters>) => Value,
  onNull: Value = null,
): SqlFunction {
  const type = typeof result === 'string' ? typeOf(result) : result;
  const isRequired = parameters.map((parameter) => !parameter.endsWith('?'));
  return special(signature, meaning, (scope, call) => {
    const reads = parameters.map((parameter, at) => parameterAt(scope, call, at, parameter));
    return {
      type,
      evaluate: (values, occasion) => {
        const given = reads.map((read) => read(values, occasion));
        return given.some((value, at) => value === undefined && isRequired[at])
          ? onNull
          : body(...(given as Arguments<Parameters>));
      },
    };
  });
}

export function refuseRow(message: string): never {
  throw new RowError(message);
}
