import type { Block } from '../../options/block';
import { option } from '../../options/option';
import { rangeWithin } from '../../options/range-within';
import type { Range } from '../../text/range';
import type { Remarks } from '../sql/compiler';
import { parseQuery } from '../sql/parse-query';
import { compileQuery } from '../sql/query';
import { type Query, SqlError } from '../sql/syntax';
import type { TransformPlugin } from '../transform';
import { requiredText, faultAt } from './read-options';

/** Runs some work on the block's query, and reports a `SqlError` at its place inside the query. */
function withQuery<Result>(
  block: Block,
  work: (query: Query, placeOf: (error: SqlError) => Range) => Result,
): Result | undefined {
  block.text('engine');
  const [text, value] = [requiredText(block, 'query'), block.value('query')];
  if (text === undefined || !value) return undefined;
  const placeOf = ({ range }: SqlError): Range =>
    rangeWithin(block.findings.text, value, range) ?? { start: value.start, end: value.end };
  try {
    return work(parseQuery(text), placeOf);
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    block.findings.error(placeOf(error), 'bad-query', error.message);
    return undefined;
  }
}

export const sql: TransformPlugin = {
  name: 'Sql',
  meaning: 'Selects, computes and filters with one SELECT, a row at a time.',
  options: [
    option(
      'query',
      'string',
      'SELECT items FROM name, with LATERAL VIEW EXPLODE and WHERE if need be. The name is ignored.',
      { required: true },
    ),
    option('engine', 'enum', 'Both names stand for the same engine.', {
      values: ['ZETA', 'INTERNAL'],
      default: 'ZETA',
    }),
  ],
  checkAlone: (block) => withQuery(block, () => undefined),
  read: (block, { fields }) =>
    withQuery(block, (query, placeOf) => {
      const remarks: Remarks = { faults: [], warnings: [], usesPatterns: false };
      const step = compileQuery(query, fields, remarks);
      for (const warning of remarks.warnings)
        block.findings.warning(placeOf(warning), 'sql-quirk', warning.message);
      return { ...step, faults: remarks.faults.map((fault) => faultAt(placeOf(fault), fault.message)) };
    }),
};
