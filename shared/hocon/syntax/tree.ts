import type { Range } from '../../text/range';
import type { Surroundings } from '../surroundings';
import type { ConfigBoolean, ConfigNull, ConfigNumber, ConfigString } from '../value';

/** A scalar is its own resolved value. Plain words and quoted text on one line are already joined. */
export type ScalarNode = ConfigString | ConfigNumber | ConfigBoolean | ConfigNull;

export interface KeyNode extends Range {
  /** Several names when the key is written `a->b`. */
  readonly path: readonly [string, ...string[]];
}

export interface FieldNode extends Range {
  readonly kind: 'field';
  readonly key: KeyNode;
  readonly separator: '=' | ':' | '+=' | '';
  readonly value: ValueNode;
}

export interface IncludeNode extends Range {
  readonly kind: 'include';
  readonly name: string;
  readonly required: boolean;
}

export type MemberNode = FieldNode | IncludeNode;

export interface ObjectNode extends Range {
  readonly kind: 'object';
  readonly members: readonly MemberNode[];
  /** Only a root may have `none`, and then it spans the whole text. */
  readonly brackets: 'both' | 'unclosed' | 'none';
}

export interface ListNode extends Range {
  readonly kind: 'list';
  readonly items: readonly ValueNode[];
  readonly brackets: 'both' | 'unclosed';
}

export interface SubstitutionNode extends Range {
  readonly kind: 'substitution';
  readonly path: KeyNode['path'];
  readonly optional: boolean;
}

export type PartNode = ScalarNode | ObjectNode | ListNode | SubstitutionNode;

/** Values on one line, at least one of which is a substitution, an object or a list. */
export interface ConcatenationNode extends Range {
  readonly kind: 'concatenation';
  readonly parts: readonly PartNode[];
}

/** Stands where a value should be, in text that has an error. */
interface MissingNode extends Range {
  readonly kind: 'missing';
}

export type ValueNode = PartNode | ConcatenationNode | MissingNode;

/** Between its nodes the text holds only white space, commas, separators and comments. */
export interface Tree {
  readonly text: string;
  readonly syntax: Surroundings['syntax'];
  readonly root: ObjectNode;
  readonly comments: readonly Range[];
}

export function isScalar(node: { readonly kind: string }): node is ScalarNode {
  const { kind } = node;
  return kind === 'string' || kind === 'number' || kind === 'boolean' || kind === 'null';
}

/** What a scalar adds to a concatenation. */
export function spellingOf(scalar: ScalarNode): string {
  if (scalar.kind === 'null') return 'null';
  return scalar.kind === 'number' ? scalar.spelling : String(scalar.value);
}
