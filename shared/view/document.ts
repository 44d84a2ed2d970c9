import type { EditorEdit } from './editor-text';

export interface DocumentView {
  /** The id of the open job, which its requests carry. */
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

/** One entry of the list of open jobs. */
export interface JobTab extends Pick<DocumentView, 'id' | 'name' | 'path' | 'unsaved'> {
  /** The name of its folder, when another open job has the same name. */
  readonly folder?: string;
  readonly isRunning: boolean;
  /** How its last run went, if that ended while another tab was shown. */
  readonly unseenVerdict?: 'passed' | 'failed' | 'stopped';
}

/** Names one state of one document's text. */
export interface TextVersion {
  readonly document: number;
  readonly version: number;
}

export interface VersionedEdits extends TextVersion {
  readonly edits: readonly EditorEdit[];
  /** Names of the editor's states before and after the change. Undo and redo lead back to a name that was seen before. */
  readonly from: string;
  readonly to: string;
  /** In place of edits: the editor has taken over the text that `diskText` last gave. */
  readonly isReload?: boolean;
}

/** One step of undo. Each round of edits is for the text that the round before it leaves. */
export interface EditRounds extends TextVersion {
  readonly rounds: readonly (readonly EditorEdit[])[];
}

export function sameVersion(a: TextVersion, b: TextVersion): boolean {
  return a.document === b.document && a.version === b.version;
}
