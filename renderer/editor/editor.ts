import { longText } from '../../shared/view/job';
import { uncover } from '../navigation/maximise';
import './editor.css';
import type { EditorRange } from '../../shared/view/editor-text';
import { main } from '../ipc/requests';
import { notify } from '../ui/notices';
import { offerAssistance } from './assistance';
import { followProblems } from './markers';
import { applyEditorEdits, shownVersion, useJobText } from '../job/model';
import { editorLooks, monaco } from '../job/monaco';
import { linkSelectedRow } from './selected-row';
import { followSystemTheme } from './theme';

/** The window's one editor. It is made once, and its pane only adopts this element. */
export const editorElement = document.createElement('div');
editorElement.className = 'job-editor';

followSystemTheme();
offerAssistance();

const editor = monaco.editor.create(editorElement, {
  model: null,
  ariaLabel: 'Job text',
  ...editorLooks,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 2,
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
  suggest: { showWords: false },
});

// Monaco measures its font once, which may be before the font has loaded.
document.fonts.addEventListener('loadingdone', monaco.editor.remeasureFonts);

/** Monaco builds its view anew for each model, and the focus would be lost with the old one. */
let hadFocus = false;

useJobText.subscribe(({ text }, before) => {
  if (editor.getModel()) hadFocus = editor.hasTextFocus();
  const model = text?.model;
  if (before.text) before.text.viewState = editor.saveViewState();
  editor.setModel(model ?? null);
  editor.restoreViewState(text?.viewState ?? null);
  if (model && hadFocus) editor.focus();
  // Each suggestion costs a parse, so in a long text they wait for Ctrl+Space.
  const isShort = (model?.getValueLength() ?? 0) < 1_000_000;
  editor.updateOptions({
    quickSuggestions: { other: isShort, strings: isShort, comments: false },
    suggestOnTriggerCharacters: isShort,
    // Wrapping measures every line, which a text of thousands of rows cannot afford.
    wordWrap: (model?.getValueLength() ?? 0) < longText ? 'on' : 'off',
  });
  // Without this, the lines in view get their colours only once the machine is idle.
  editor.handleInitialized?.();
});
editor.addAction({
  id: 'format-document',
  label: 'Format Document',
  contextMenuGroupId: '1_modification',
  run: formatDocument,
});
linkSelectedRow(editor);
followProblems(editor);

export function goToText(range: EditorRange): void {
  uncover('editor');
  editor.setSelection(range);
  editor.revealRangeInCenterIfOutsideViewport(range);
  editor.focus();
}

export async function formatDocument(): Promise<void> {
  const version = shownVersion();
  const edits = await main.formatting();
  if (edits) applyEditorEdits(version, edits);
  else
    notify({
      tone: 'info',
      message: 'Text with a syntax error cannot be formatted.',
      next: 'Correct the error first.',
    });
}

/** Runs one of Monaco's own actions, from wherever the focus is. */
export function runEditorAction(id: string): void {
  uncover('editor');
  editor.focus();
  editor.trigger('menu', id, undefined);
}
