interface Command {
  readonly label: string;
  /** In Electron's accelerator syntax. */
  readonly shortcut?: string;
}

/** Everything that the menus and shortcuts can do. The renderer holds what each one does. */
export const commands = {
  newJob: { label: 'New Job', shortcut: 'CmdOrCtrl+N' },
  openJob: { label: 'Open Job…', shortcut: 'CmdOrCtrl+O' },
  openFolder: { label: 'Open Folder…', shortcut: 'CmdOrCtrl+Shift+O' },
  chooseRecords: { label: 'Choose Kinesis Records…' },
  save: { label: 'Save', shortcut: 'CmdOrCtrl+S' },
  saveAs: { label: 'Save As…', shortcut: 'CmdOrCtrl+Shift+S' },
  exportPlain: { label: 'Export as Plain SeaTunnel Job…' },
  importRows: { label: 'Import Rows…', shortcut: 'CmdOrCtrl+I' },
  undo: { label: 'Undo', shortcut: 'CmdOrCtrl+Z' },
  redo: { label: 'Redo', shortcut: 'CmdOrCtrl+Shift+Z' },
  find: { label: 'Find in Text', shortcut: 'CmdOrCtrl+F' },
  replace: { label: 'Replace in Text' },
  toggleComment: { label: 'Toggle Comment', shortcut: 'CmdOrCtrl+/' },
  suggest: { label: 'Suggest' },
  quickFix: { label: 'Quick Fix…' },
  foldAll: { label: 'Fold All' },
  unfoldAll: { label: 'Unfold All' },
  formatDocument: { label: 'Format Document', shortcut: 'Alt+Shift+F' },
  editVariables: { label: 'Set Variables…' },
  copyPubCommand: { label: 'Copy Message as nats pub', shortcut: 'CmdOrCtrl+Shift+C' },
  editCell: { label: 'Edit Value…' },
  setNull: { label: 'Set to Null' },
  addRowAbove: { label: 'Add Row Above' },
  addRowBelow: { label: 'Add Row Below' },
  duplicateRows: { label: 'Duplicate Rows' },
  moveRowsUp: { label: 'Move Rows Up' },
  moveRowsDown: { label: 'Move Rows Down' },
  setRowKind: { label: 'Set Row Kind…' },
  deleteRows: { label: 'Delete Rows' },
  editColumn: { label: 'Rename or Retype Column…' },
  addColumnLeft: { label: 'Add Column Left…' },
  addColumnRight: { label: 'Add Column Right…' },
  moveColumnLeft: { label: 'Move Column Left' },
  moveColumnRight: { label: 'Move Column Right' },
  deleteColumn: { label: 'Delete Column' },
  publish: { label: 'Publish', shortcut: 'CmdOrCtrl+Enter' },
  publishSelection: { label: 'Publish Selected Rows', shortcut: 'CmdOrCtrl+Shift+Enter' },
  step: { label: 'Step', shortcut: 'F10' },
  pause: { label: 'Pause or Resume', shortcut: 'F6' },
  stop: { label: 'Stop', shortcut: 'CmdOrCtrl+.' },
  connections: { label: 'Connections…', shortcut: 'CmdOrCtrl+,' },
  resetSandbox: { label: 'Reset Sandbox' },
  replay: { label: 'Reset Sandbox and Replay', shortcut: 'CmdOrCtrl+Shift+R' },
  showMapping: { label: 'Mapping' },
  resendFailed: { label: 'Resend Failed Rows' },
  resendUnknown: { label: 'Resend Unknown Rows' },
  resumeRun: { label: 'Resume Stopped Run' },
  runAll: { label: 'Run All Jobs in Folder…' },
  saveExpectations: { label: 'Save Run as Expectations' },
  exportJUnit: { label: 'JUnit XML…' },
  exportCsv: { label: 'CSV…' },
  exportJsonLines: { label: 'JSON Lines…' },
  showOptions: { label: 'Run Options', shortcut: 'CmdOrCtrl+,' },
  showRows: { label: 'Rows' },
  showSchema: { label: 'Schema' },
  showAcks: { label: 'Acks' },
  showSpeed: { label: 'Speed' },
  showExpectations: { label: 'Expectations' },
  showProblems: { label: 'Problems', shortcut: 'CmdOrCtrl+Shift+M' },
  toggleSidebar: { label: 'Show or Hide Sidebar', shortcut: 'CmdOrCtrl+B' },
  zoomIn: { label: 'Zoom In', shortcut: 'CmdOrCtrl+=' },
  zoomOut: { label: 'Zoom Out', shortcut: 'CmdOrCtrl+-' },
  zoomReset: { label: 'Actual Size', shortcut: 'CmdOrCtrl+0' },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof commands;

export function shortcutOf(id: CommandId): string | undefined {
  const command: Command = commands[id];
  return command.shortcut;
}
