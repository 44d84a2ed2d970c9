import type { Completion } from '../language/completion';
import type { EditorRange } from './editor-text';

export interface CompletionsView {
  /** The text that a chosen item replaces. */
  readonly range: EditorRange;
  readonly items: readonly Completion[];
}

export interface HoverView {
  readonly range: EditorRange;
  readonly markdown: string;
}
