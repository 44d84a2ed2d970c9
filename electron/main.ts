import { app } from 'electron';
import { resolve } from 'node:path';
import { followDocument } from './app/analysis';
import { notifyFailure, setState } from './app/broadcast';
import { documentEvents } from './app/document/current';
import { watchDocument } from './app/document/disk';
import { openAtLaunch, openPath } from './app/document/opening';
import { serveAll } from './app/handlers/all';
import { libraryEvents, refreshLibrary } from './app/library';
import { showMenu } from './app/menu';
import { declarePageScheme, servePage } from './app/page';
import { guardQuitting } from './app/quitting';
import { followFixtures } from './app/fixtures';
import { followRuns } from './app/runs';
import { settings } from './app/settings';
import { followJobTarget } from './app/target';
import { openWindow } from './app/window';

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
  documentEvents.on('opened', watchDocument).on('moved', watchDocument);
  followDocument();
  followFixtures();
  followRuns();
  followJobTarget();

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
