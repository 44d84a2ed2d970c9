import type { Range } from '../../text/range';
import { type Expression, SqlError, type ExpressionShape, type CastTarget } from './syntax';
import { Tokens, isReserved, type Token } from './tokens';

const deepest = 200;

const list = (items: readonly Expression[]): string => items.map(({ printed }) => printed).join(', ');

/** Parses expressions by the usual precedence: OR, AND, NOT, comparisons, `||`, sums, products, and single values. */
export class ExpressionParser {
  private depth = 0;

  constructor(private readonly tokens: Tokens) {}

  expression(): Expression {
    return this.nested(() =>
      this.chain(['OR', 'XOR'], 'logic', () => this.chain(['AND', '&&'], 'logic', () => this.negation())),
    );
  }

  private nested(parse: () => Expression): Expression {
    if (++this.depth > deepest)
      throw new SqlError(`A query may nest ${deepest} levels at most.`, this.tokens.peek());
    const parsed = parse();
    this.depth--;
    return parsed;
  }

  private node({ start }: Range, printed: string, shape: ExpressionShape): Expression {
    return { ...shape, printed, start, end: this.tokens.end };
  }

  private unsupported(from: Range, printed: string, what: string, instead: string): Expression {
    return this.node(from, printed, {
      kind: 'unsupported',
      reason: `SeaTunnel cannot work out ${what}. ${instead}`,
    });
  }

  private call(from: Range, printed: string, name: string, args: readonly Expression[]): Expression {
    return this.node(from, printed, {
      kind: 'call',
      name,
      nameRange: { start: from.start, end: from.end },
      args,
    });
  }

  private chain(
    operators: readonly string[],
    kind: 'logic' | 'arithmetic',
    operand: () => Expression,
  ): Expression {
    let left = operand();
    for (let length = 0, operator; (operator = this.tokens.takeOneOf(operators)); length++) {
      if (length > 5 * deepest) throw new SqlError(`A query may join ${5 * deepest} terms at most.`, left);
      const right = operand();
      const printed = `${left.printed} ${operator} ${right.printed}`;
      if (operator === 'XOR') left = this.unsupported(left, printed, 'XOR', 'Write it with AND and OR.');
      else if (operator === '||') left = this.call(left, printed, 'CONCAT', [left, right]);
      else left = this.node(left, printed, { kind, operator, left, right });
    }
    return left;
  }

  private negation(): Expression {
    const first = this.tokens.peek();
    if (!this.tokens.takeOneOf(['NOT', '!'])) return this.comparison();
    const inner = this.nested(() => this.negation());
    return this.unsupported(
      first,
      `NOT ${inner.printed}`,
      'NOT before a condition',
      'Turn the comparison round, or use NOT IN, NOT LIKE or IS NOT NULL.',
    );
  }

  private concatenation(): Expression {
    return this.chain(['||'], 'arithmetic', () =>
      this.chain(['+', '-'], 'arithmetic', () =>
        this.chain(['*', '/', '%'], 'arithmetic', () => this.signed()),
      ),
    );
  }

  private comparison(): Expression {
    const { tokens } = this;
    const left = this.concatenation();
    const operator = tokens.takeOneOf(['=', '<>', '!=', '<=', '>=', '<', '>']);
    if (operator) {
      const right = this.concatenation();
      return this.node(left, `${left.printed} ${operator} ${right.printed}`, {
        kind: 'comparison',
        operator,
        left,
        right,
      });
    }
    const isTest = tokens.take('IS');
    const isNegated = tokens.take('NOT');
    const start = `${left.printed} ${isTest ? 'IS ' : ''}${isNegated ? 'NOT ' : ''}`;
    const word = tokens.takeOneOf(isTest ? ['NULL', 'TRUE', 'FALSE'] : ['IN', 'LIKE', 'ILIKE', 'BETWEEN']);
    if (!word) return isTest || isNegated ? tokens.refuse(isTest ? 'NULL' : 'IN or LIKE') : left;
    if (word === 'NULL') return this.node(left, start + word, { kind: 'is-null', isNegated, inner: left });
    if (isTest) return this.unsupported(left, start + word, `IS ${word}`, `Write = ${word.toLowerCase()}.`);
    if (word === 'IN') {
      tokens.expect('(');
      const items = this.arguments();
      return this.node(left, `${start}IN (${list(items)})`, { kind: 'in', isNegated, left, items });
    }
    const right = this.concatenation();
    const printed = `${start}${word} ${right.printed}`;
    if (word !== 'BETWEEN')
      return this.node(left, printed, {
        kind: 'like',
        isNegated,
        ignoresCase: word === 'ILIKE',
        left,
        right,
      });
    tokens.expect('AND');
    return this.unsupported(
      left,
      `${printed} AND ${this.concatenation().printed}`,
      'BETWEEN',
      'Write two comparisons, as x >= 1 AND x <= 5.',
    );
  }

  private signed(): Expression {
    const { tokens } = this;
    const first = tokens.peek();
    const sign = tokens.takeOneOf(['-', '+']);
    let value = this.single();
    while (tokens.take('::')) {
      const [to, printed] = this.castTarget();
      value = this.node(value, `${value.printed}::${printed}`, {
        kind: 'cast',
        isTry: false,
        inner: value,
        to,
      });
    }
    if (tokens.take('AT', 'TIME', 'ZONE')) {
      const zone = this.single();
      value = this.call(value, `${value.printed} AT TIME ZONE ${zone.printed}`, 'AT TIME ZONE', [
        value,
        zone,
      ]);
    }
    return sign ? this.node(first, sign + value.printed, { kind: 'signed', sign, inner: value }) : value;
  }

  /** The opening bracket has been taken. */
  private arguments(): Expression[] {
    if (this.tokens.take(')')) return [];
    return this.argumentsAfter(this.expression());
  }

  private argumentsAfter(first: Expression): Expression[] {
    const items = [first];
    while (this.tokens.take(',')) items.push(this.expression());
    this.tokens.expect(')');
    return items;
  }

  private castTarget(): [CastTarget, printed: string] {
    const { tokens } = this;
    const token = tokens.peek();
    if (token.kind !== 'word') tokens.refuse('a type');
    if (tokens.takeOneOf(['BYTES', 'BYTE']))
      throw new SqlError(`${token.text} does not parse as a type. Write BINARY.`, token);
    tokens.next();
    const sizes = tokens.take('(') ? this.arguments() : [];
    const target = { name: token.text.toUpperCase(), sizes: sizes.map(({ printed }) => Number(printed)) };
    return [target, sizes.length > 0 ? `${token.text} (${list(sizes)})` : token.text];
  }

  private single(): Expression {
    const { tokens } = this;
    const first = tokens.peek();
    const word = first.text.toUpperCase();
    const unquoted = (text: string): string => text.slice(1, -1).replaceAll("''", "'");
    if (first.kind === 'number' || first.kind === 'string')
      return this.node(tokens.next(), first.text, {
        kind: first.kind,
        text: first.kind === 'string' ? unquoted(first.text) : first.text,
      });
    if (tokens.take('NULL')) return this.node(first, 'NULL', { kind: 'null' });
    if (tokens.isAt('SELECT')) throw new SqlError('SeaTunnel runs no subquery.', first);
    if (tokens.take('(')) {
      const inner = this.expression();
      tokens.expect(')');
      return this.node(first, `(${inner.printed})`, { kind: 'group', inner });
    }
    if (tokens.take('CASE')) return this.caseAfter(first);
    const of = (['date', 'time', 'timestamp'] as const).find((kind) => kind.toUpperCase() === word);
    if (of && tokens.peek(1).kind === 'string') {
      tokens.next();
      const { text } = tokens.next();
      return this.node(first, `${word} ${text}`, { kind: 'moment', of, text: unquoted(text) });
    }
    if (/^CURRENT_(DATE|TIME|TIMESTAMP)$/.test(word)) {
      tokens.next();
      return this.call(first, first.text + (tokens.take('(', ')') ? '()' : ''), word, []);
    }
    if (first.kind === 'word' && !isReserved(word) && tokens.take(word, '('))
      return this.callAfter(first, word);
    return this.column();
  }

  private column(): Expression {
    const { tokens } = this;
    const first = tokens.peek();
    const [path, written] = [[tokens.name('a value')], [first.text]];
    while (tokens.take('.')) {
      written.push(tokens.peek().text);
      path.push(tokens.name('a name'));
    }
    let subscripts = '';
    for (; tokens.take('['); tokens.expect(']')) subscripts += `[${this.expression().printed}]`;
    return this.node(first, written.join('.') + subscripts, {
      kind: 'column',
      path,
      hasSubscript: subscripts !== '',
    });
  }

  private caseAfter(first: Token): Expression {
    const { tokens } = this;
    const subject = tokens.isAt('WHEN') ? undefined : this.expression();
    const branches: [Expression, Expression][] = [];
    do {
      tokens.expect('WHEN');
      const when = this.expression();
      tokens.expect('THEN');
      branches.push([when, this.expression()]);
    } while (tokens.isAt('WHEN'));
    const otherwise = tokens.take('ELSE') ? this.expression() : undefined;
    tokens.expect('END');
    const parts = [
      'CASE',
      subject?.printed,
      ...branches.map(([when, then]) => `WHEN ${when.printed} THEN ${then.printed}`),
      otherwise && `ELSE ${otherwise.printed}`,
      'END',
    ];
    return this.node(first, parts.filter(Boolean).join(' '), { kind: 'case', subject, branches, otherwise });
  }

  private callAfter(first: Token, name: string): Expression {
    const { tokens } = this;
    if (name === 'CAST' || name === 'TRY_CAST') {
      const inner = this.expression();
      tokens.expect('AS');
      const [to, printed] = this.castTarget();
      tokens.expect(')');
      return this.node(first, `${first.text}(${inner.printed} AS ${printed})`, {
        kind: 'cast',
        isTry: name === 'TRY_CAST',
        inner,
        to,
      });
    }
    if (name === 'EXTRACT') {
      const token = tokens.next();
      const part = this.node(token, token.text, { kind: 'string', text: token.text.replaceAll("'", '') });
      tokens.expect('FROM');
      const args = this.arguments();
      return this.call(first, `EXTRACT(${token.text} FROM ${list(args)})`, name, [...args, part]);
    }
    const args = this.keywordArguments(name) ?? (tokens.take('*', ')') ? [] : this.arguments());
    return this.call(
      first,
      name === 'TRIM' ? `Trim( ${list(args)} )` : `${first.text}(${list(args)})`,
      name,
      args,
    );
  }

  /** For forms such as `SUBSTRING(s FROM 1)`, it gives one argument that fails. */
  private keywordArguments(name: string): Expression[] | undefined {
    const { tokens } = this;
    const keyword = { TRIM: /^(FROM|BOTH|LEADING|TRAILING)$/i, SUBSTRING: /^FROM$/i, POSITION: /^IN$/i }[
      name
    ];
    let [depth, length, hasKeyword] = [1, 0, false];
    for (; keyword && depth > 0 && tokens.peek(length).kind !== 'end'; length++) {
      const { text } = tokens.peek(length);
      depth += text === '(' ? 1 : text === ')' ? -1 : 0;
      hasKeyword ||= depth === 1 && keyword.test(text);
    }
    if (!hasKeyword || depth > 0) return undefined;
    const first = tokens.peek();
    const words = Array.from({ length }, () => tokens.next().text).slice(0, -1);
    return [
      this.unsupported(
        first,
        words.join(' '),
        `${name} with keywords`,
        'Separate its arguments with commas.',
      ),
    ];
  }
}
