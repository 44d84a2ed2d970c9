import { EventEmitter } from 'node:events';
import { basename } from 'node:path';
import { isBridgePath, type RecordsChoice } from '../../../shared/kinesis/record';
import { FailureError } from '../../../shared/run/failure';
import type { DocumentView, VersionedEdits } from '../../../shared/view/document';
import { EditorText } from '../../../shared/view/editor-text';
import { setState } from '../ipc/broadcast';
import { dropDraft, writeDraft } from './drafts';

interface OpenDocument extends Omit<DocumentView, 'name' | 'syntax' | 'unsaved'> {
  readonly version: number;
  /** Exact: with the byte-order mark and the line ends that the file has. */
  readonly text: string;
  readonly savedText: string;
  /** As `-i` gives them. They may be secrets, so they are never stored. */
  readonly variables: ReadonlyMap<string, string>;
  /** For a bridge config, what the user chose to try it on. */
  readonly records?: RecordsChoice;
}

const draftDelayMs = 400;

let open: OpenDocument = { id: 0, version: 0, example: false, text: '', savedText: '', variables: new Map() };
let draftTimer: NodeJS.Timeout | undefined;
let shown = '';

/** `opened` when another document takes the place of this one; `changed` when what it means may have changed. */
export const documentEvents = new EventEmitter<{ opened: []; changed: []; moved: [] }>();

export function currentDocument(): OpenDocument {
  return open;
}

export function documentName(): string {
  return open.path === undefined ? 'Untitled' : basename(open.path);
}

export function isUnsaved(): boolean {
  return open.text !== open.savedText;
}

export function amendDocument(change: Partial<OpenDocument>): void {
  open = { ...open, ...change };
  const { id, path, example, disk } = open;
  const syntax = path?.toLowerCase().endsWith('.json') ? 'json' : isBridgePath(path) ? 'yaml' : 'hocon';
  const view: DocumentView = { id, path, example, disk, syntax, name: documentName(), unsaved: isUnsaved() };
  if (JSON.stringify(view) === shown) return;
  shown = JSON.stringify(view);
  setState('document', view);
}

/** Gives the editor a new text to show. */
export function replaceText(change: Partial<OpenDocument>): void {
  amendDocument({ disk: undefined, ...change, id: open.id + 1, version: 0 });
}

export function changeText({ document, version, edits }: VersionedEdits): void {
  // A keystroke can cross the opening of another job on its way here.
  if (document !== open.id) return;
  if (version !== open.version + 1) {
    throw new FailureError({ code: 'bad-request', message: 'An edit arrived out of order.' });
  }
  amendDocument({ version, text: new EditorText(open.text).after(edits) });
  draftTimer ??= setTimeout(keepDraft, draftDelayMs);
  documentEvents.emit('changed');
}

export function keepDraft(): void {
  clearTimeout(draftTimer);
  draftTimer = undefined;
  if (isUnsaved()) writeDraft(open.path, open.text, open.savedText);
  else dropDraft(open.path);
}

export function discardDraft(): void {
  clearTimeout(draftTimer);
  draftTimer = undefined;
  dropDraft(open.path);
}
