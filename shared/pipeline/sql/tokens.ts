import type { Range } from '../../text/range';
import { SqlError } from './syntax';

export interface Token extends Range {
  readonly kind: 'word' | 'quoted' | 'string' | 'number' | 'symbol' | 'end';
  readonly text: string;
}

const tokenPattern = new RegExp(
  [
    String.raw`(?<space>\s+|(?:--|//)[^\n]*|/\*[^]*?\*/)`,
    String.raw`(?<string>'[^']*(?:''[^']*)*')`,
    '(?<quoted>`[^`]*`|"[^"]*")',
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?![\p{L}\p{N}_]))`,
    String.raw`(?<word>[\p{L}\p{N}_$#][\p{L}\p{N}_$#@]*)`,
    String.raw`(?<symbol><>|!=|<=|>=|\|\||&&|::|[^'"\x60])`,
  ].join('|'),
  'uy',
);

/** The words that SeaTunnel's SQL parser never takes for the name of a column. */
const reserved = new Set(
  `ABSENT AND AS BETWEEN BOTH CHECK CONSTRAINT CROSS CURRENT DISTINCT ELSE EXCEPT EXISTS FETCH FOR FORCE FOREIGN FROM FULL
   HAVING ILIKE INNER INTERSECT INTO IS JOIN LATERAL LIKE MINUS NATURAL NOT NULL ONLY OR OUTER PIVOT REGEXP RETURNING
   SELECT SEMI TRAILING UNION UNIQUE UNPIVOT USE USING WHEN WHERE WINDOW WITH XOR`.split(/\s+/),
);

export const isReserved = (word: string): boolean => reserved.has(word.toUpperCase());

/** A column's name as a query must write it. */
export const sqlName = (name: string): string =>
  /^[a-z_]\w*$/i.test(name) && !isReserved(name) ? name : `\`${name}\``;

export const sqlString = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function tokensOf(query: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < query.length; start = tokenPattern.lastIndex) {
    tokenPattern.lastIndex = start;
    const match = tokenPattern.exec(query);
    const [text, groups] = [match?.[0], match?.groups ?? {}];
    if (text === undefined) throw new SqlError('This quote is never closed.', { start, end: query.length });
    const kind = (['word', 'quoted', 'string', 'number', 'symbol'] as const).find(
      (name) => groups[name] !== undefined,
    );
    if (kind) tokens.push({ kind, text, start, end: start + text.length });
  }
  return tokens;
}

/** Walks through the tokens of a query. Keywords are given in upper case, and match in any case. */
export class Tokens {
  private readonly all: readonly Token[];
  private at = 0;

  constructor(private readonly query: string) {
    this.all = tokensOf(query);
  }

  /** Where the last token that was taken ends. */
  get end(): number {
    return this.all[this.at - 1]?.end ?? 0;
  }

  peek(ahead = 0): Token {
    const end = this.query.trimEnd().length;
    return this.all[this.at + ahead] ?? { kind: 'end', text: '', start: Math.max(0, end - 1), end };
  }

  next(): Token {
    const token = this.peek();
    this.at++;
    return token;
  }

  isAt(...words: readonly string[]): boolean {
    return words.every((word, ahead) => this.peek(ahead).text.toUpperCase() === word);
  }

  take(...words: readonly string[]): boolean {
    const isThere = this.isAt(...words);
    if (isThere) this.at += words.length;
    return isThere;
  }

  takeOneOf(words: readonly string[]): string | undefined {
    return words.find((word) => this.take(word));
  }

  expect(word: string): void {
    if (!this.take(word)) this.refuse(word);
  }

  /** Backticks quote a name. Double quotes stay in it. */
  name(what: string): string {
    const token = this.peek();
    if (token.kind === 'word' && isReserved(token.text))
      throw new SqlError(
        `Expected ${what}, but ${token.text} is a reserved word. If it is a name, put it in backticks.`,
        token,
      );
    if (token.kind !== 'word' && token.kind !== 'quoted') this.refuse(what);
    return this.next().text.replace(/^`([^]*)`$/, '$1');
  }

  refuse(expected: string): never {
    const token = this.peek();
    throw new SqlError(
      `Expected ${expected}, but ${token.kind === 'end' ? 'the query ends' : `found "${token.text}"`}.`,
      token,
    );
  }
}
