import { didYouMean, nearestName } from '../../../text/spelling';
import type { Scope, Compiled } from '../compiled';
import { SqlError } from '../syntax';
import { choiceFunctions } from './choices';
import type { SqlFunction, Call } from './define';
import { numberFunctions } from './numbers';
import { textFunctions } from './text';
import { timeFunctions, atTimeZone } from './time';
import { timePartFunctions } from './time-parts';

/** Every function of SeaTunnel's SQL that Sinkbench runs, by each of its names. */
export const sqlFunctions: ReadonlyMap<string, SqlFunction> = new Map(
  [textFunctions, numberFunctions, timePartFunctions, timeFunctions, choiceFunctions]
    .flat()
    .flatMap((each) => each.names.map((name) => [name, each] as const)),
);

export function compileCall(scope: Scope, call: Call): Compiled {
  const known = atTimeZone.names.includes(call.name) ? atTimeZone : sqlFunctions.get(call.name);
  if (known) return known.compile(scope, call);
  const isAggregate = /^(COUNT|SUM|AVG|MIN|MAX)$/.test(call.name);
  const advice = isAggregate
    ? ' A query sees one row at a time.'
    : didYouMean(nearestName(call.name, sqlFunctions.keys()));
  throw new SqlError(`Sinkbench knows no SQL function ${call.name}.${advice}`, call.nameRange);
}
