import { existsSync } from 'node:fs';
import { FailureError } from '../../../../shared/run/failure';
import type { DocumentView, VersionedEdits } from '../../../../shared/view/document';
import { EditorText } from '../../../../shared/view/editor-text';
import { readJobText } from '../../../engine/job/job-file';
import { type JobHome, readDraft, digestOf, writeDraft, dropDraft } from './drafts';
import { TextHistory } from './text-history';

const draftDelayMs = 400;

export function textOnDisk(path: string | undefined): string | undefined {
  return path !== undefined && existsSync(path) ? readJobText(path) : undefined;
}

/** One open job's text, how that stands to its file, and the draft that keeps it through a quit or a kill. */
export class JobDocument {
  /** Exact: with the byte-order mark and the line ends that the file has. */
  text: string;
  version = 0;
  disk: DocumentView['disk'];
  private savedText: string;
  /** Of the file as the user last knew it. Saving over any other content takes a question. */
  private knownDigest: string;
  private offeredText = '';
  private readonly history = new TextHistory();
  private draftTimer: NodeJS.Timeout | undefined;

  /** A draft takes the place of the saved text. Throws `FailureError` when there is neither. */
  constructor(public home: JobHome) {
    const draft = readDraft(home);
    const onDisk = draft || home.path === undefined ? textOnDisk(home.path) : readJobText(home.path);
    this.text = draft?.text ?? onDisk ?? '';
    this.knownDigest = draft?.savedDigest ?? digestOf(this.text);
    this.savedText = digestOf(this.text) === this.knownDigest ? this.text : (onDisk ?? '');
    this.compareWith(onDisk);
  }

  get path(): string | undefined {
    return this.home.path;
  }

  /** True when closing the job would lose text, as it also would once its file is deleted. */
  get isUnsaved(): boolean {
    return this.text !== this.savedText || this.disk === 'deleted';
  }

  change({ version, edits, from, to, isReload }: VersionedEdits): void {
    if (version !== this.version + 1)
      throw new FailureError({ code: 'bad-request', message: 'An edit arrived out of order.' });
    const before = this.text;
    const known = isReload ? undefined : this.history.goTo(to, before);
    this.text = known ?? (isReload ? this.offeredText : new EditorText(before).after(edits));
    this.version = version;
    if (known === undefined) this.history.record(from, to, before, this.text);
    if (isReload) this.accept(this.text);
    else this.draftTimer ??= setTimeout(() => this.keepDraft(), draftDelayMs);
  }

  /** Gives the file's text, and remembers it for the change with which the editor takes it over. */
  offerDiskText(): string {
    return (this.offeredText = readJobText(this.path ?? ''));
  }

  compareWithDisk(): void {
    this.compareWith(textOnDisk(this.path));
    this.keepDraft();
  }

  /** Takes this to be what the file holds, with the user's knowledge. */
  accept(onDisk: string): void {
    this.savedText = onDisk;
    this.knownDigest = digestOf(onDisk);
    this.disk = undefined;
    this.keepDraft();
  }

  keepDraft(): void {
    if (!this.isUnsaved) return this.discardDraft();
    this.stopDraftTimer();
    writeDraft(this.home, this.text, this.knownDigest);
  }

  discardDraft(): void {
    this.stopDraftTimer();
    dropDraft(this.home);
  }

  private stopDraftTimer(): void {
    clearTimeout(this.draftTimer);
    this.draftTimer = undefined;
  }

  private compareWith(onDisk: string | undefined): void {
    if (onDisk === this.text) this.accept(onDisk);
    else if (digestOf(onDisk ?? '') === this.knownDigest) this.disk = undefined;
    else this.disk = onDisk === undefined ? 'deleted' : 'changed';
  }
}
