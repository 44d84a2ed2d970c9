import { expect, test } from '../support/app-window';
import { nativeJob } from '../support/native-job';
import { addStream, messagesIn } from '../support/streams';

const longJob = (url: string, ui: string) =>
  nativeJob([['a.b', null, 'x']], {
    sink: `url = "${url}"`,
    bench: `${ui}\ncolumns { id = "{{run}}-{{row}}" }`,
  });

test('a run outlives its renderer, pauses, asks before quitting, and starts only once', async ({
  launch,
  file,
  server,
}) => {
  const nats = await server();
  const streams = await addStream(nats.tcpUrl, { name: 'A', subjects: ['a.>'] });
  const ui = await launch(file('long.conf', longJob(nats.tcpUrl, 'repeat = 100000, rate = 50')));
  const { page } = ui;
  const status = page.getByRole('group', { name: 'Run status' });

  const started = await page.evaluate(() =>
    Promise.all(Array.from({ length: 20 }, () => window.sinkbench.requests.publish({ kind: 'all' }))),
  );
  expect(started.filter(({ value }) => value)).toHaveLength(1);
  await expect(status).toContainText(/Publishing \d+ of 100,000.*left/);
  await page.reload();
  await expect(status).toContainText('Publishing');
  await expect(ui.acks.getByRole('row').last()).toContainText('stored');
  await ui.tab('Speed');
  await expect(page.getByRole('img', { name: 'Rows a second over time' })).toBeVisible();
  await expect(page.getByText('Time left')).toBeVisible();

  await ui.button('Pause').click();
  await expect(status).toContainText('Paused');
  await ui.expectAccessible();
  await ui.menu('quit');
  await expect(page.getByRole('alertdialog')).toContainText('Stop the run?');
  await ui.button('Cancel').click();
  await ui.button('Resume').click();
  await expect(status).toContainText('Publishing');

  // A crashed page cannot be driven again, so the new renderer is read through the main process.
  const inPage = (script: string) =>
    ui.app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      script,
    );
  await ui.app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.forcefullyCrashRenderer();
    return new Promise((resolve) => webContents.once('did-finish-load', resolve)).then(() => undefined);
  });
  await expect.poll(() => inPage('document.body.innerText')).toContain('Publishing');
  await inPage('sinkbench.requests.stop()');
  await expect.poll(() => inPage('document.body.innerText')).toContain('Stopped with');
  expect(await messagesIn(streams, 'A')).toBeGreaterThan(0);
});

test('a run cut short by a kill resumes from the history and stores each row once', async ({
  launch,
  file,
  server,
}) => {
  const nats = await server();
  const streams = await addStream(nats.tcpUrl, { name: 'A', subjects: ['a.>'] });
  const path = file('resumed.conf', longJob(nats.tcpUrl, 'repeat = 3000, window = 64, rate = 20'));
  const first = await launch(path);
  await first.button('Publish').click();
  await expect.poll(() => messagesIn(streams, 'A')).toBeGreaterThan(10);
  await first.kill();

  file('resumed.conf', longJob(nats.tcpUrl, 'repeat = 3000, window = 64'));
  const second = await launch();
  await second.page.getByRole('button', { name: /resumed\.conf.*Cut short/ }).click();
  await second.button('Resume Run').click();
  await expect(second.page.getByRole('group', { name: 'Run status' })).toContainText('Finished');
  expect(await messagesIn(streams, 'A')).toBe(3000);

  await expect(second.acks.getByRole('row').last()).toContainText('3,000');
  await second.acks.press('Home');
  await expect(second.acks.locator('[aria-current] > :first-child')).toHaveText('1');
});
