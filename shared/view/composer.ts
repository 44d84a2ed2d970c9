import type { Header } from '../message/message';
import type { MessagePart } from '../pipeline/output';
import type { Field } from '../schema/data-type';
import type { EditorRange } from './editor-text';
import type { SourceRow } from './source-row';

/** A message as its row writes it: before the fallback subject, the row-kind header and any encoding. */
export interface WrittenParts {
  readonly subject: string;
  readonly id: string;
  readonly headers: readonly Header[];
  readonly data: Uint8Array;
}

/** Where the value of a part is written, or why it cannot be edited. */
export type PartOrigin =
  | { readonly kind: 'column'; readonly column: Field }
  /** The sink's subject option, which serves every row. */
  | { readonly kind: 'option' }
  /** In JSON mode the payload is the row. These are the columns of those of its fields that can be edited. */
  | { readonly kind: 'row'; readonly columns: ReadonlyMap<string, Field> }
  | {
      readonly kind: 'read-only';
      readonly reason: string;
      readonly leadsTo: EditorRange | 'mapping' | 'rows';
    };

/** The message of one row, as the composer edits it. */
export interface Composition extends SourceRow {
  readonly sink: string;
  readonly parts: WrittenParts;
  readonly origins: Readonly<Record<MessagePart, PartOrigin>>;
}
