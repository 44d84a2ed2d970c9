import { Menu, type MenuItemConstructorOptions } from 'electron';
import { commands, shortcutOf, type CommandId } from '../../../shared/view/commands';
import type { JobLink, LibraryView } from '../../../shared/view/library';
import { emit, notifyFailure } from '../ipc/broadcast';
import { openJob } from '../open-jobs/opening';
import { settings } from '../storage/settings';
import { setTheme, theWindow } from '../window/window';

const separator: MenuItemConstructorOptions = { type: 'separator' };
const themeLabels = { system: 'Follow the System', light: 'Light', dark: 'Dark' } as const;

function item(id: CommandId): MenuItemConstructorOptions {
  return {
    id,
    label: commands[id].label,
    accelerator: shortcutOf(id),
    // The renderer reads the keys itself, since it knows which control has the focus.
    registerAccelerator: false,
    click: () => emit('command', id),
  };
}

function jobsMenu(label: string, jobs: readonly JobLink[]): MenuItemConstructorOptions {
  const submenu = jobs.map(({ name, path }) => ({
    label: name.replaceAll('&', '&&'),
    click: () => void openJob(path).catch(notifyFailure),
  }));
  return { label, enabled: jobs.length > 0, submenu };
}

function themeMenu(): MenuItemConstructorOptions {
  const submenu = (['system', 'light', 'dark'] as const).map((theme) => ({
    id: `theme-${theme}`,
    label: themeLabels[theme],
    type: 'radio' as const,
    checked: settings().theme === theme,
    click: () => setTheme(theme),
  }));
  return { label: 'Theme', submenu };
}

export function showMenu(library: LibraryView): void {
  const onMac = process.platform === 'darwin';
  const quit = { id: 'quit', label: 'Quit', accelerator: 'CmdOrCtrl+Q', click: () => theWindow().close() };
  const file = [
    item('newJob'),
    item('openJob'),
    item('openFolder'),
    jobsMenu('Open Recent', library.recent),
    jobsMenu('Open Example', library.examples),
    separator,
    item('save'),
    item('saveAs'),
    item('exportPlain'),
    separator,
    item('importRows'),
    separator,
    item('closeTab'),
    item('reopenTab'),
    // On macOS, Quit is in the menu that bears the app's name.
    ...(onMac ? [] : [separator, quit]),
  ];
  const edit: MenuItemConstructorOptions[] = [
    item('undo'),
    item('redo'),
    separator,
    { role: 'cut' },
    { role: 'copy' },
    item('copyPubCommand'),
    { role: 'paste' },
    { role: 'selectAll' },
    separator,
    item('find'),
    item('replace'),
    separator,
    item('suggest'),
    item('quickFix'),
    item('toggleComment'),
    item('formatDocument'),
    item('editVariables'),
  ];
  const table = [
    ...(['goToRow', 'editCell', 'setNull'] as const).map(item),
    separator,
    ...(['addRowAbove', 'addRowBelow', 'duplicateRows', 'moveRowsUp', 'moveRowsDown'] as const).map(item),
    ...(['setRowKind', 'deleteRows'] as const).map(item),
    separator,
    ...(['editColumn', 'addColumnLeft', 'addColumnRight'] as const).map(item),
    ...(['moveColumnLeft', 'moveColumnRight', 'deleteColumn'] as const).map(item),
  ];
  const run = [
    item('checkBindings'),
    item('publish'),
    item('publishFresh'),
    item('publishSelection'),
    item('send'),
    item('step'),
    item('pause'),
    item('stop'),
    separator,
    item('resetSandbox'),
    item('replay'),
    {
      label: 'Sandbox Streams',
      submenu: [item('newStream'), item('copyStreams'), item('copySandboxCommand')],
    },
    separator,
    item('connections'),
    separator,
    item('resendFailed'),
    item('resendUnknown'),
    item('resumeRun'),
    separator,
    item('verify'),
    item('saveExpectations'),
    { label: 'Export Run As', submenu: [item('exportJUnit'), item('exportCsv'), item('exportJsonLines')] },
    item('runAll'),
  ];
  const view: MenuItemConstructorOptions[] = [
    item('showRows'),
    item('showSchema'),
    item('showMapping'),
    item('showOptions'),
    separator,
    item('showAcks'),
    item('showBindings'),
    item('showStreams'),
    item('showSpeed'),
    item('showExpectations'),
    item('showProblems'),
    separator,
    ...(['nextTab', 'previousTab', 'moveTabLeft', 'moveTabRight'] as const).map(item),
    separator,
    item('foldAll'),
    item('unfoldAll'),
    separator,
    item('toggleSidebar'),
    item('maximisePane'),
    item('present'),
    themeMenu(),
    separator,
    item('zoomIn'),
    item('zoomOut'),
    item('zoomReset'),
    { role: 'togglefullscreen' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(onMac ? [{ role: 'appMenu' as const }] : []),
      { label: '&File', submenu: file },
      { label: '&Edit', submenu: edit },
      { label: '&Table', submenu: table },
      { label: '&Run', submenu: run },
      { label: '&View', submenu: view },
      ...(onMac ? [{ role: 'windowMenu' as const }] : []),
      { role: 'help', submenu: [item('manual'), item('errorCodes'), separator, { role: 'about' }] },
    ]),
  );
}
