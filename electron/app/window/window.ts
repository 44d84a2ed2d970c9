import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { join } from 'node:path';
import { requestsFlag } from '../../../shared/ipc/channels';
import { pageUrl } from './page';
import { changeSettings, settings, type Settings } from '../storage/settings';

let current: BrowserWindow | undefined;

export function theWindow(): BrowserWindow {
  if (!current) throw new Error('The window is not open yet.');
  return current;
}

/** Remembered bounds are dropped when their screen is gone. */
function startingBounds(): Partial<Rectangle> {
  const { bounds } = settings();
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea;
  const visible =
    bounds &&
    bounds.x < area.x + area.width &&
    bounds.y < area.y + area.height &&
    bounds.x + bounds.width > area.x &&
    bounds.y + bounds.height > area.y;
  return visible ? bounds : { width: Math.min(1440, area.width), height: Math.min(900, area.height) };
}

function confine({ webContents }: BrowserWindow): void {
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-frame-navigate', (event) => {
    if (event.url !== pageUrl) event.preventDefault();
  });
  webContents.session.setPermissionRequestHandler((_contents, permission, grant) =>
    grant(permission === 'clipboard-sanitized-write'),
  );
}

export function openWindow(requestNames: readonly string[]): BrowserWindow {
  nativeTheme.themeSource = settings().theme;
  const window = new BrowserWindow({
    ...startingBounds(),
    minWidth: 900,
    minHeight: 560,
    title: 'Sinkbench',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#15181d' : '#f4f5f7',
    webPreferences: {
      preload: join(app.getAppPath(), 'out/preload/preload.cjs'),
      additionalArguments: [requestsFlag + requestNames.join(',')],
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // Keeps the compiled page from the first launch on.
      v8CacheOptions: 'bypassHeatCheck',
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  current = window;
  confine(window);
  if (settings().maximized) window.maximize();
  window.webContents.on('dom-ready', () => window.webContents.setZoomLevel(settings().zoomLevel));
  // All state lives in this process, so a new renderer carries on where the old one ended.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') setImmediate(() => window.reload());
  });
  void window.loadURL(pageUrl);
  return window;
}

export function rememberWindow(): void {
  changeSettings({ bounds: theWindow().getNormalBounds(), maximized: theWindow().isMaximized() });
}

/** The sizes that Zoom In and Zoom Out go through, as Chromium's levels, each of which is 20% more. */
const zoomLevels = [70, 80, 90, 100, 110, 125, 150, 175, 200].map(
  (percent) => Math.log(percent / 100) / Math.log(1.2),
);

/** A step of 0 goes back to the actual size. */
export function zoom(step: number): void {
  const now = settings().zoomLevel;
  const next =
    step > 0 ? zoomLevels.find((level) => level > now) : zoomLevels.findLast((level) => level < now);
  const zoomLevel = step === 0 ? 0 : (next ?? now);
  theWindow().webContents.setZoomLevel(zoomLevel);
  changeSettings({ zoomLevel });
}

export function setTheme(theme: Settings['theme']): void {
  nativeTheme.themeSource = theme;
  changeSettings({ theme });
}
