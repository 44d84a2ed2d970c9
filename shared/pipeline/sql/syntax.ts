import type { TemporalKind } from '../../schema/date-time';
import type { Range } from '../../text/range';

/** A fault in a query, with its place in the query's text. */
export class SqlError extends Error {
  constructor(
    message: string,
    readonly range: Range,
  ) {
    super(message);
  }
}

export interface CastTarget {
  /** In upper case. */
  readonly name: string;
  readonly sizes: readonly number[];
}

export type ExpressionShape =
  | { readonly kind: 'null' }
  | { readonly kind: 'number' | 'string'; readonly text: string }
  | { readonly kind: 'moment'; readonly of: TemporalKind; readonly text: string }
  | { readonly kind: 'column'; readonly path: readonly string[]; readonly hasSubscript: boolean }
  | { readonly kind: 'group'; readonly inner: Expression }
  | { readonly kind: 'signed'; readonly sign: string; readonly inner: Expression }
  | {
      readonly kind: 'arithmetic' | 'comparison' | 'logic';
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'like';
      readonly isNegated: boolean;
      readonly ignoresCase: boolean;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'in';
      readonly isNegated: boolean;
      readonly left: Expression;
      readonly items: readonly Expression[];
    }
  | { readonly kind: 'is-null'; readonly isNegated: boolean; readonly inner: Expression }
  /** The name is in upper case. */
  | {
      readonly kind: 'call';
      readonly name: string;
      readonly nameRange: Range;
      readonly args: readonly Expression[];
    }
  | { readonly kind: 'cast'; readonly isTry: boolean; readonly inner: Expression; readonly to: CastTarget }
  | {
      readonly kind: 'case';
      readonly subject?: Expression;
      readonly branches: readonly (readonly [when: Expression, then: Expression])[];
      readonly otherwise?: Expression;
    }
  /** It parses, but SeaTunnel cannot work it out. */
  | { readonly kind: 'unsupported'; readonly reason: string };

/** `printed` is the parser's own spelling of it, which names a column that has no alias. */
export type Expression = ExpressionShape & Range & { readonly printed: string };

export interface SelectItem extends Range {
  /** Undefined for `*`. */
  readonly expression?: Expression;
  readonly alias?: string;
}

export interface LateralView {
  readonly isOuter: boolean;
  readonly array: Expression;
  readonly name: string;
}

export interface Query {
  readonly items: readonly SelectItem[];
  readonly lateralViews: readonly LateralView[];
  readonly where?: Expression;
  /** The clauses that SeaTunnel reads and then ignores. */
  readonly ignored: readonly (Range & { readonly word: string })[];
}
