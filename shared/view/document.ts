import type { EditorEdit } from './editor-text';

export interface DocumentView {
  /** Changes whenever the text is replaced from outside the editor. */
  readonly id: number;
  readonly name: string;
  /** Undefined for a job that has never been saved. */
  readonly path?: string;
  /** An example is never written over: saving it asks for a place. */
  readonly example: boolean;
  /** A YAML file is a bridge config. */
  readonly syntax: 'hocon' | 'json' | 'yaml';
  readonly unsaved: boolean;
  /** How the file on disk has left the text behind. */
  readonly disk?: 'changed' | 'deleted';
}

/** Names one state of one document's text. */
export interface TextVersion {
  readonly document: number;
  readonly version: number;
}

export interface VersionedEdits extends TextVersion {
  readonly edits: readonly EditorEdit[];
}

/** One step of undo. Each round of edits is for the text that the round before it leaves. */
export interface EditRounds extends TextVersion {
  readonly rounds: readonly (readonly EditorEdit[])[];
}

export function sameVersion(a: TextVersion, b: TextVersion): boolean {
  return a.document === b.document && a.version === b.version;
}
