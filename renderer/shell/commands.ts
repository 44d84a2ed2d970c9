import type { CommandId } from '../../shared/view/commands';
import { checkBindings } from '../bindings/check';
import { main } from '../ipc/requests';
import { formatDocument, runEditorAction } from '../editor/editor';
import { stepHistory } from '../job/model';
import { editVariables } from '../editor/Variables';
import { saveExpectations } from '../expectations/save-expectations';
import { openRunAll } from '../history/RunAllDialog';
import { commitDraft, focusGrid } from '../grid/editing';
import { tableMenuActions } from '../grid/menus';
import { editsApplied } from '../job/edit-job';
import { copyPubCommand } from '../message/copy-command';
import { publish, publishSelection, replay, resend, resetSandbox, step } from '../run/publishing';
import { copySandboxCommand, copyStreams, newStream } from '../streams/sandbox-actions';
import { verifyRun } from '../streams/VerifyButton';
import { showJobTab, showResults, toggleSidebar } from '../navigation/panes';
import { openConnections } from '../target/connections-dialog';
import { commandForKey } from '../navigation/shortcuts';

const actions: Readonly<Record<CommandId, () => unknown>> = {
  newJob: main.newJob,
  openJob: main.chooseJob,
  openFolder: main.chooseFolder,
  save: main.save,
  saveAs: main.saveAs,
  exportPlain: main.exportPlain,
  importRows: main.chooseRows,
  undo: () => stepHistory('undo'),
  redo: () => stepHistory('redo'),
  find: () => runEditorAction('actions.find'),
  replace: () => runEditorAction('editor.action.startFindReplaceAction'),
  toggleComment: () => runEditorAction('editor.action.commentLine'),
  suggest: () => runEditorAction('editor.action.triggerSuggest'),
  quickFix: () => runEditorAction('editor.action.quickFix'),
  foldAll: () => runEditorAction('editor.foldAll'),
  unfoldAll: () => runEditorAction('editor.unfoldAll'),
  formatDocument,
  editVariables,
  copyPubCommand,
  ...tableMenuActions,
  publish,
  publishSelection,
  step,
  pause: main.togglePause,
  stop: main.stop,
  connections: openConnections,
  resetSandbox,
  replay,
  showMapping: () => showJobTab('mapping'),
  resendFailed: () => resend('failed'),
  resendUnknown: () => resend('unknown'),
  resumeRun: () => publish({ kind: 'resume' }),
  runAll: openRunAll,
  saveExpectations,
  exportJUnit: () => main.exportReport({ of: 'run', format: 'xml' }),
  exportCsv: () => main.exportReport({ of: 'run', format: 'csv' }),
  exportJsonLines: () => main.exportReport({ of: 'run', format: 'jsonl' }),
  showOptions: () => showJobTab('options'),
  showRows: () => {
    showJobTab('rows');
    requestAnimationFrame(focusGrid);
  },
  showSchema: () => showJobTab('schema'),
  checkBindings,
  verify: verifyRun,
  newStream,
  copyStreams,
  copySandboxCommand,
  showBindings: () => showResults('bindings'),
  showStreams: () => showResults('streams'),
  showAcks: () => showResults('acks'),
  showSpeed: () => showResults('speed'),
  showExpectations: () => showResults('expectations'),
  showProblems: () => showResults('problems'),
  toggleSidebar,
  zoomIn: () => main.zoom(1),
  zoomOut: () => main.zoom(-1),
  zoomReset: () => main.zoom(0),
};

/** A key that is held down does anything else only once. */
const repeatable: ReadonlySet<CommandId> = new Set(['undo', 'redo', 'zoomIn', 'zoomOut']);
const allowedInDialog: ReadonlySet<CommandId> = new Set([...repeatable, 'zoomReset', 'stop']);

function run(id: CommandId): void {
  // What is being typed in a cell belongs to the job that is saved or published.
  if (!repeatable.has(id)) commitDraft();
  if (allowedInDialog.has(id) || !document.querySelector('.dialog'))
    void editsApplied().then(() => actions[id]());
}

export function listenForCommands(): void {
  window.sinkbench.on.command(run);
  window.addEventListener(
    'keydown',
    (event) => {
      const id = commandForKey(event);
      if (!id) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat || repeatable.has(id)) run(id);
    },
    { capture: true },
  );
}
