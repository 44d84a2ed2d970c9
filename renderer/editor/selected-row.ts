import { sameVersion } from '../../shared/view/document';
import { shownJobId, onJobShown } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { currentSelection, selectSourceRow, useChoice } from '../job/selection';
import { shownVersion } from '../job/model';
import type { monaco } from '../job/monaco';

/** Keeps the cursor and the selected row together, whichever moves. */
export function linkSelectedRow(editor: monaco.editor.IStandaloneCodeEditor): void {
  const highlight = editor.createDecorationsCollection();
  const isAnalysed = (): boolean => {
    const { job } = useMainState.getState();
    return job !== undefined && job.parses && sameVersion(job, shownVersion());
  };

  const markRow = async (scroll: boolean): Promise<void> => {
    const { source, index } = currentSelection();
    const range = source && (await main.rowRange({ source: source.name, index }));
    if (!isAnalysed()) return;
    highlight.set(range ? [{ range, options: { isWholeLine: true, className: 'selected-row-text' } }] : []);
    if (range && scroll)
      editor.revealLinesInCenterIfOutsideViewport(range.startLineNumber, range.endLineNumber);
  };

  const selectRowAtCursor = async (): Promise<void> => {
    const position = editor.getPosition();
    if (!position || !editor.hasTextFocus() || !isAnalysed()) return;
    const row = await main.rowAt({ lineNumber: position.lineNumber, column: position.column });
    const { source, index } = currentSelection();
    if (row && editor.hasTextFocus() && (row.index !== index || row.source !== source?.name)) {
      selectSourceRow(row, 'editor');
    }
  };

  editor.onDidChangeCursorPosition(() => void selectRowAtCursor());
  // A job that comes back on show keeps the place where it was scrolled to.
  let job = shownJobId();
  useChoice.subscribe(({ by }) => void markRow(by !== 'editor' && job === shownJobId()));
  onJobShown(() => queueMicrotask(() => (job = shownJobId())));
  useMainState.subscribe((now, before) => {
    if (now.job !== before.job) void markRow(false);
  });
  editor.onDidChangeModel(() => void markRow(false));
}
