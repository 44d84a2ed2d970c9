import { create } from 'zustand';
import { sameVersion, type TextVersion } from '../../shared/view/document';
import type { EditorEdit } from '../../shared/view/editor-text';
import { main } from '../bridge/requests';
import { useMainState } from '../bridge/state';
import { hoconLanguage } from './hocon-language';
import { monaco, yamlLanguage } from './monaco';

/** The editor's copy of the text. It lives outside React, and holds the one undo stack. */
export const useModel = create<{ model?: monaco.editor.ITextModel }>(() => ({}));

let shown: TextVersion = { document: -1, version: 0 };

export function shownVersion(): TextVersion {
  return shown;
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

/** Applies edits as one step of undo. Returns false, and does nothing, when the text has moved on since `version`. */
export function applyEditorEdits(version: TextVersion, edits: readonly EditorEdit[]): boolean {
  const { model } = useModel.getState();
  if (!model || !sameVersion(version, shown)) return false;
  model.pushStackElement();
  model.pushEditOperations(null, [...edits], () => null);
  model.pushStackElement();
  return true;
}

/** Undoes in the job's text from any pane, unless a plain text box has the focus and its own history. */
export function stepHistory(direction: 'undo' | 'redo'): void {
  if (document.activeElement?.matches('input:not([type=checkbox]), textarea:not(.inputarea)')) {
    document.execCommand(direction);
  } else void useModel.getState().model?.[direction]();
}
