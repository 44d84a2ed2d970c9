import type { CommandId } from '../../shared/view/commands';
import { checkBindings } from '../bindings/check';
import { openFinder } from '../grid/GridFinder';
import { main } from '../ipc/requests';
import { formatDocument, runEditorAction } from '../editor/editor';
import { stepHistory } from '../job/model';
import { editVariables } from '../editor/Variables';
import { saveExpectations } from '../expectations/save-expectations';
import { openRunAll } from '../history/RunAllDialog';
import { focusGrid, gridId } from '../grid/editing';
import { tableMenuActions } from '../grid/menus';
import { editsApplied, commitTyping } from '../job/edit-job';
import { copyPubCommand } from '../message/copy-command';
import { formatPayload, payloadHasFocus } from '../message/payload-editor';
import { send } from '../message/sending';
import { toggleFocusedPane, toggleMaximised } from '../navigation/maximise';
import { publish, publishSelection, replay, resend, resetSandbox, step } from '../run/publishing';
import { copySandboxCommand, copyStreams, newStream } from '../streams/sandbox-actions';
import { verifyRun } from '../streams/VerifyButton';
import { showJobPane, showResults, toggleSidebar } from '../navigation/panes';
import { openConnections } from '../target/connections-dialog';
import { commandForKey } from '../navigation/shortcuts';
import { openManual } from '../ui/manual-link';
import { commitEveryField } from '../ui/typing';
import { closeTab, showNeighbour, moveShownTab } from './tab-actions';

const actions: Readonly<Record<CommandId, () => unknown>> = {
  newJob: main.newJob,
  openJob: main.chooseJob,
  openFolder: main.chooseFolder,
  save: main.save,
  saveAs: main.saveAs,
  exportPlain: main.exportPlain,
  closeTab: () => closeTab(),
  reopenTab: main.reopenTab,
  nextTab: () => showNeighbour(1),
  previousTab: () => showNeighbour(-1),
  moveTabLeft: () => moveShownTab(-1),
  moveTabRight: () => moveShownTab(1),
  importRows: main.chooseRows,
  undo: () => stepHistory('undo'),
  redo: () => stepHistory('redo'),
  find: () =>
    document.activeElement?.closest(`#${gridId}, .grid-finder`)
      ? openFinder('find')
      : runEditorAction('actions.find'),
  goToRow: () => openFinder('row'),
  replace: () => runEditorAction('editor.action.startFindReplaceAction'),
  toggleComment: () => runEditorAction('editor.action.commentLine'),
  suggest: () => runEditorAction('editor.action.triggerSuggest'),
  quickFix: () => runEditorAction('editor.action.quickFix'),
  foldAll: () => runEditorAction('editor.foldAll'),
  unfoldAll: () => runEditorAction('editor.unfoldAll'),
  formatDocument: () => (payloadHasFocus() ? formatPayload() : formatDocument()),
  editVariables,
  copyPubCommand,
  ...tableMenuActions,
  publish,
  publishFresh: () => publish({ kind: 'all', freshIds: true }),
  publishSelection,
  send,
  step,
  pause: main.togglePause,
  stop: main.stop,
  connections: openConnections,
  resetSandbox,
  replay,
  showMapping: () => showJobPane('mapping'),
  resendFailed: () => resend('failed'),
  resendUnknown: () => resend('unknown'),
  resumeRun: () => publish({ kind: 'resume' }),
  runAll: openRunAll,
  saveExpectations,
  exportJUnit: () => main.exportReport({ of: 'run', format: 'xml' }),
  exportCsv: () => main.exportReport({ of: 'run', format: 'csv' }),
  exportJsonLines: () => main.exportReport({ of: 'run', format: 'jsonl' }),
  showOptions: () => showJobPane('options'),
  showRows: () => {
    showJobPane('rows');
    requestAnimationFrame(focusGrid);
  },
  showSchema: () => showJobPane('schema'),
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
  maximisePane: toggleFocusedPane,
  present: () => toggleMaximised('presentation'),
  manual: () => openManual('README.md', 'manual'),
  errorCodes: () => openManual('docs/errors.md'),
  zoomIn: () => main.zoom(1),
  zoomOut: () => main.zoom(-1),
  zoomReset: () => main.zoom(0),
};

/** A key that is held down does anything else only once. */
const repeatable: ReadonlySet<CommandId> = new Set(['undo', 'redo', 'zoomIn', 'zoomOut']);
const allowedInDialog: ReadonlySet<CommandId> = new Set([
  ...repeatable,
  'zoomReset',
  'stop',
  'manual',
  'errorCodes',
]);

/** Every command acts on what the window shows, so typing is committed first. Undo and Stop must not wait for that. */
function run(id: CommandId): void {
  if (allowedInDialog.has(id))
    void (id === 'stop' ? actions.stop() : editsApplied().then(() => actions[id]()));
  else if (!document.querySelector('.dialog')) void commitTyping().then(() => actions[id]());
}

export function listenForCommands(): void {
  window.sinkbench.on.command(run);
  window.sinkbench.on.commitTyping(
    () =>
      void commitEveryField()
        .then(editsApplied)
        .then(() => main.typingCommitted()),
  );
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
