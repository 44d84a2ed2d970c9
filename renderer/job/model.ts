import { create } from 'zustand';
import {
  type TextVersion,
  type VersionedEdits,
  sameVersion,
  type EditRounds,
} from '../../shared/view/document';
import { EditorText, differenceOf } from '../../shared/view/editor-text';
import type { JobView } from '../../shared/view/job';
import { perJob, onJobShown } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { hoconLanguage } from './hocon-language';
import { monaco, yamlLanguage } from './monaco';

/** The editor's copy of one job's text. It lives outside React, and holds that job's one undo stack. */
class JobText {
  readonly model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null = null;
  /** The name of the state that the main process was last told of. */
  private sentState: string;
  private isReloading = false;

  constructor(
    text: string,
    public version: TextVersion,
  ) {
    this.model = monaco.editor.createModel(text, languageOfDocument());
    this.model.updateOptions({
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    });
    this.sentState = this.state();
    this.model.onDidChangeContent(({ changes }) => {
      if (!this.isReloading)
        this.send({ edits: changes.map(({ range, text: typed }) => ({ range, text: typed })) });
    });
  }

  /** Takes over the file's text as one step of undo. Only what differs is replaced, so the cursor keeps its place. */
  reload(exact: string): void {
    const { model } = this;
    const before = model.getValue(monaco.editor.EndOfLinePreference.LF);
    const edit = new EditorText(before).editOf(
      differenceOf(before, exact.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')),
    );
    const { CRLF, LF } = monaco.editor.EndOfLineSequence;
    this.isReloading = true;
    model.pushStackElement();
    model.pushEditOperations(null, [edit], () => null);
    model.pushEOL(exact.includes('\r\n') ? CRLF : LF);
    model.pushStackElement();
    this.isReloading = false;
    this.send({ edits: [], isReload: true });
  }

  /** A page that is loaded again numbers its states anew, so the name holds the time of loading. */
  private state(): string {
    return `${performance.timeOrigin} ${this.model.getAlternativeVersionId()}`;
  }

  private send(change: Pick<VersionedEdits, 'edits' | 'isReload'>): void {
    const [from, to] = [this.sentState, this.state()];
    this.sentState = to;
    this.version = { ...this.version, version: this.version.version + 1 };
    void main.changeText({ ...this.version, ...change, from, to });
  }
}

const languageOfDocument = (): string =>
  useMainState.getState().document?.syntax === 'yaml' ? yamlLanguage : hoconLanguage;

/** The shown job's text. It is undefined for the moment that it takes to fetch it. */
export const useJobText = create<{ text?: JobText }>(() => ({}));

const ofJob = perJob<{ text?: JobText; isAskedFor?: boolean }>(
  () => ({}),
  ({ text }) => text?.model.dispose(),
);

async function showText(): Promise<void> {
  const own = ofJob();
  useJobText.setState({ text: own.text });
  if (own.isAskedFor) return;
  own.isAskedFor = true;
  const { text, ...version } = await main.documentText();
  own.text = new JobText(text, version);
  useJobText.setState({ text: own.text });
}

onJobShown(() => void showText());
useMainState.subscribe(({ document }, before) => {
  const { text } = ofJob();
  if (text && document?.syntax !== before.document?.syntax)
    monaco.editor.setModelLanguage(text.model, languageOfDocument());
});

export function shownVersion(): TextVersion {
  return ofJob().text?.version ?? { document: -1, version: 0 };
}

/** Waits for the analysis of the shown text without hurrying it, as a long text is analysed only in a pause. */
export function analysisOfShownText(token?: monaco.CancellationToken): Promise<JobView | undefined> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { job } = useMainState.getState();
      if (!token?.isCancellationRequested && !(job && sameVersion(job, shownVersion()))) return;
      unsubscribe();
      resolve(token?.isCancellationRequested ? undefined : job);
    };
    const unsubscribe = useMainState.subscribe(check);
    check();
  });
}

/**
 * Applies each round of edits in turn, all as one step of undo. Returns false, and does nothing, when the text has
 * moved on since `version`.
 */
export function applyEditorEdits(version: TextVersion, ...rounds: EditRounds['rounds']): boolean {
  const model = ofJob().text?.model;
  if (!model || !sameVersion(version, shownVersion())) return false;
  model.pushStackElement();
  // Monaco would make a step of undo even of no edits.
  for (const edits of rounds) if (edits.length > 0) model.pushEditOperations(null, [...edits], () => null);
  model.pushStackElement();
  return true;
}

/** Undoes in the job's text from any pane, unless the focus is in a text box that holds typing of its own. */
export function stepHistory(direction: 'undo' | 'redo'): void {
  const box = document.activeElement;
  // What is committed in a dialog has not reached the job yet.
  const isInJob = box?.closest('[data-committed]') && !box.closest('.dialog');
  const focused = isInJob ? undefined : monaco.editor.getEditors().find((editor) => editor.hasTextFocus());
  if (!isInJob && box?.matches('input:not([type=checkbox]), textarea:not(.inputarea)')) {
    document.execCommand(direction);
  } else void (focused?.getModel() ?? ofJob().text?.model)?.[direction]();
}
