import { app } from 'electron';
import { resolve } from 'node:path';
import { notifyFailure, setState } from './app/ipc/broadcast';
import { openAtLaunch, openPath } from './app/open-jobs/opening';
import { serveAll } from './app/handlers/all';
import { libraryEvents, refreshLibrary } from './app/open-jobs/library';
import { restoreSuite } from './app/open-jobs/suite-result';
import { followOpenJobs } from './app/open-jobs/tabs';
import { showMenu } from './app/shell/menu';
import { declarePageScheme, servePage } from './app/window/page';
import { guardQuitting } from './app/shell/quitting';
import { settings } from './app/storage/settings';
import { openWindow } from './app/window/window';

/** Run from a checkout, Electron's first plain argument is the app itself. */
function launchPath(): string | undefined {
  const plain = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const named = plain.map((argument) => resolve(argument));
  return named.find(
    (path) => !path.startsWith(resolve(app.getAppPath(), 'out')) && path !== app.getAppPath(),
  );
}

function start(): void {
  servePage();
  const window = openWindow(serveAll());
  guardQuitting(window);
  window.on('focus', refreshLibrary);

  libraryEvents.on('changed', showMenu);
  followOpenJobs();
  restoreSuite();
  setState('layout', settings().layout);
  refreshLibrary();
  openAtLaunch(launchPath());

  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { path } = data as { path?: string };
    window.show();
    if (path !== undefined) void openPath(path).catch(notifyFailure);
  });
}

if (app.requestSingleInstanceLock({ path: launchPath() })) {
  declarePageScheme();
  // macOS names the file to open in an event, which can come before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void app.whenReady().then(() => openPath(path).catch(notifyFailure));
  });
  void app.whenReady().then(start);
} else app.exit();
