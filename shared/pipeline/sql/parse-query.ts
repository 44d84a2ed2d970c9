import { ExpressionParser } from './parse-expression';
import { type SelectItem, type LateralView, SqlError, type Query } from './syntax';
import { Tokens, isReserved } from './tokens';

const refusedClauses: Readonly<Record<string, string>> = {
  GROUP: 'GROUP BY',
  ORDER: 'ORDER BY',
  LIMIT: 'LIMIT',
  OFFSET: 'OFFSET',
  UNION: 'UNION',
  INTERSECT: 'INTERSECT',
  EXCEPT: 'EXCEPT',
  ...Object.fromEntries(
    ['JOIN', 'INNER', 'LEFT', 'RIGHT', 'FULL', 'CROSS', 'NATURAL', ','].map((word) => [word, 'join']),
  ),
};

function selectItem(tokens: Tokens, parser: ExpressionParser): SelectItem {
  const { start } = tokens.peek();
  if (tokens.take('*') || tokens.take(tokens.peek().text.toUpperCase(), '.', '*'))
    return { start, end: tokens.end };
  const expression = parser.expression();
  const { kind, text } = tokens.peek();
  const hasAlias = tokens.take('AS') || kind === 'quoted' || (kind === 'word' && !isReserved(text));
  const alias = hasAlias
    ? tokens.peek().kind === 'string'
      ? tokens.next().text
      : tokens.name('a name for the column')
    : undefined;
  return { expression, alias, start, end: tokens.end };
}

function lateralView(tokens: Tokens, parser: ExpressionParser): LateralView {
  const isOuter = tokens.take('OUTER');
  tokens.expect('EXPLODE');
  tokens.expect('(');
  const array = parser.expression();
  tokens.expect(')');
  if (!tokens.isAt('AS')) tokens.name('AS');
  tokens.expect('AS');
  return { isOuter, array, name: tokens.name('a name for the items') };
}

function refuseClause(tokens: Tokens): void {
  const clause = refusedClauses[tokens.peek().text.toUpperCase()];
  if (clause)
    throw new SqlError(`SeaTunnel runs no ${clause}: a query sees one row at a time.`, tokens.peek());
}

function table(tokens: Tokens): void {
  tokens.expect('FROM');
  if (tokens.isAt('(')) throw new SqlError('SeaTunnel runs no subquery.', tokens.peek());
  tokens.name('the name of a table, such as dual');
  if (tokens.isAt('.'))
    throw new SqlError('SeaTunnel takes no schema before the table. Write its name alone.', tokens.peek());
  refuseClause(tokens);
  const { kind, text } = tokens.peek();
  if (tokens.isAt('AS') || (kind === 'word' && !isReserved(text)))
    throw new SqlError('SeaTunnel takes no alias for the table.', tokens.peek());
}

/** Parses the one form of query that SeaTunnel's Zeta SQL runs, or throws `SqlError`. */
export function parseQuery(text: string): Query {
  const tokens = new Tokens(text);
  const parser = new ExpressionParser(tokens);
  const ignored: Query['ignored'][number][] = [];
  const takeIgnored = (word: string): boolean => {
    const { start, end } = tokens.peek();
    return tokens.take(word) && ignored.push({ start, end, word }) > 0;
  };
  tokens.expect('SELECT');
  takeIgnored('DISTINCT');
  if (tokens.peek(1).kind === 'number' && takeIgnored('TOP')) tokens.next();
  const items = [selectItem(tokens, parser)];
  while (tokens.take(',')) items.push(selectItem(tokens, parser));
  table(tokens);
  const lateralViews: LateralView[] = [];
  while (tokens.take('LATERAL', 'VIEW')) lateralViews.push(lateralView(tokens, parser));
  const where = tokens.take('WHERE') ? parser.expression() : undefined;
  if (takeIgnored('HAVING')) parser.expression();
  refuseClause(tokens);
  tokens.take(';');
  if (tokens.peek().kind !== 'end') tokens.refuse('the end of the query');
  return { items, lateralViews, where, ignored };
}
