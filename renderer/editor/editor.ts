import './editor.css';
import type { EditorRange } from '../../shared/view/editor-text';
import { followProblems } from './markers';
import { useModel } from './model';
import { monaco } from './monaco';
import { linkSelectedRow } from './selected-row';
import { followSystemTheme } from './theme';

/** The window's one editor. It is made once, and its pane only adopts this element. */
export const editorElement = document.createElement('div');
editorElement.className = 'job-editor';

followSystemTheme();
followProblems();

const editor = monaco.editor.create(editorElement, {
  model: null,
  ariaLabel: 'Job text',
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font-mono'),
  fontSize: 12,
  lineHeight: 19,
  tabSize: 2,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 2,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 8 },
  renderLineHighlight: 'none',
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  fixedOverflowWidgets: true,
  unusualLineTerminators: 'off',
  trimAutoWhitespace: false,
});

// Monaco measures its font once, which may be before the font has loaded.
document.fonts.addEventListener('loadingdone', monaco.editor.remeasureFonts);

useModel.subscribe(({ model }) => editor.setModel(model ?? null));
linkSelectedRow(editor);

export function goToText(range: EditorRange): void {
  editor.setSelection(range);
  editor.revealRangeInCenterIfOutsideViewport(range);
  editor.focus();
}
