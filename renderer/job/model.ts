import { create } from 'zustand';
import { sameVersion, type EditRounds, type TextVersion } from '../../shared/view/document';
import type { JobView } from '../../shared/view/job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { hoconLanguage } from './hocon-language';
import { monaco, yamlLanguage } from './monaco';

/** The editor's copy of the text. It lives outside React, and holds the one undo stack. */
export const useModel = create<{ model?: monaco.editor.ITextModel }>(() => ({}));

let shown: TextVersion = { document: -1, version: 0 };

export function shownVersion(): TextVersion {
  return shown;
}

/** Waits for the analysis of the shown text without hurrying it, as a long text is analysed only in a pause. */
export function analysisOfShownText(token?: monaco.CancellationToken): Promise<JobView | undefined> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { job } = useMainState.getState();
      if (!token?.isCancellationRequested && !(job && sameVersion(job, shown))) return;
      unsubscribe();
      resolve(token?.isCancellationRequested ? undefined : job);
    };
    const unsubscribe = useMainState.subscribe(check);
    check();
  });
}

const languageOfDocument = (): string =>
  useMainState.getState().document?.syntax === 'yaml' ? yamlLanguage : hoconLanguage;

async function loadText(): Promise<void> {
  const { text, ...version } = await main.documentText();
  if (version.document === shown.document) return;
  shown = version;
  const model = monaco.editor.createModel(text, languageOfDocument());
  model.updateOptions({
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  model.onDidChangeContent(({ changes }) => {
    shown = { ...shown, version: shown.version + 1 };
    void main.changeText({
      ...shown,
      edits: changes.map(({ range, text: typed }) => ({ range, text: typed })),
    });
  });
  const before = useModel.getState().model;
  useModel.setState({ model });
  before?.dispose();
}

useMainState.subscribe(({ document }, before) => {
  const { model } = useModel.getState();
  if (document?.id !== before.document?.id) void loadText();
  else if (model && document?.syntax !== before.document?.syntax)
    monaco.editor.setModelLanguage(model, languageOfDocument());
});

/**
 * Applies each round of edits in turn, all as one step of undo. Returns false, and does nothing, when the text has
 * moved on since `version`.
 */
export function applyEditorEdits(version: TextVersion, ...rounds: EditRounds['rounds']): boolean {
  const { model } = useModel.getState();
  if (!model || !sameVersion(version, shown)) return false;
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
  if (!isInJob && box?.matches('input:not([type=checkbox]), textarea:not(.inputarea)')) {
    document.execCommand(direction);
  } else void useModel.getState().model?.[direction]();
}
