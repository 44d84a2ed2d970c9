import type { ElectronApplication } from '@playwright/test';
import { setTimeout as after } from 'node:timers/promises';

const patienceMs = 5000;

const pageFacts = `({
  readyState: document.readyState,
  visibility: document.visibilityState,
  bridge: typeof window.sinkbench,
  editorLines: document.querySelectorAll('.job-editor .view-line').length,
  text: document.body?.innerText.slice(0, 1000),
})`;

/** An app that failed to launch may answer nothing. */
function answerOf(question: Promise<unknown>) {
  const answer = question.then((value) => JSON.stringify(value, undefined, 2), String);
  return Promise.race([answer, after(patienceMs, 'no answer', { ref: false })]);
}

/** Starts to listen to the app. The function that it returns tells what the app has shown and printed. */
export function launchReporter(app: ElectronApplication) {
  let printed = '';
  for (const output of [app.process().stdout, app.process().stderr]) {
    output?.on('data', (chunk) => (printed += chunk));
  }
  return async () => {
    const [windows, page, logged] = await Promise.all(
      [
        app.evaluate(({ BrowserWindow }) =>
          BrowserWindow.getAllWindows().map((window) => ({
            url: window.webContents.getURL(),
            loading: window.webContents.isLoading(),
            crashed: window.webContents.isCrashed(),
            visible: window.isVisible(),
            size: window.getSize().join('x'),
          })),
        ),
        // Through the main process, so that the answer does not depend on Playwright's hold on the page.
        app.evaluate(
          ({ BrowserWindow }, code) =>
            BrowserWindow.getAllWindows()[0].webContents.mainFrame.executeJavaScript(code),
          pageFacts,
        ),
        Promise.all(
          app
            .windows()
            .map(async (window) => [
              ...(await window.pageErrors()).map((error) => error.stack),
              ...(await window.consoleMessages()).map((message) => message.text()),
            ]),
        ),
      ].map(answerOf),
    );
    return `Windows: ${windows}\nThe page: ${page}\nThe page logged: ${logged}\nThe app printed:\n${printed}`;
  };
}
