import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app-window';
import { firstRelease, storeFirstRows } from '../support/first-release';
import { addStream, messagesIn } from '../support/streams';

test("the first release's profile opens with its settings, connection, draft and run, which resumes", async ({
  launch,
  file,
  server,
  home,
}) => {
  const { tcpUrl } = await server();
  const streams = await addStream(tcpUrl);
  await storeFirstRows(tcpUrl, 15);
  const profile = join(home, 'profile');
  cpSync(join(firstRelease, 'profile'), profile, { recursive: true });
  const draft = JSON.parse(readFileSync(join(profile, 'drafts/draft.json'), 'utf8')).text;
  const path = file('orders.conf', draft.replace('# Not saved yet', ''));
  for (const name of readdirSync(profile, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.json')) continue;
    const text = readFileSync(join(profile, name), 'utf8');
    writeFileSync(join(profile, name), text.replaceAll('"JOB_PATH"', JSON.stringify(path)));
  }
  const digest = createHash('sha256').update(path).digest('hex');
  renameSync(join(profile, 'drafts/draft.json'), join(profile, `drafts/${digest}.json`));

  const ui = await launch();
  expect([await ui.text(), await ui.zoomLevel()]).toEqual([draft, 0.5]);
  await ui.page.getByRole('button', { name: /Target$/ }).click();
  await expect(ui.page.getByRole('option', { name: /Staging/ })).toBeVisible();
  await ui.page.keyboard.press('Escape');

  // The run's server had another port.
  await ui.focusEditor();
  await ui.page.keyboard.press('ControlOrMeta+A');
  await ui.page.keyboard.insertText(draft.replace(/nats:[^"]+/, tcpUrl).replace('rate = 5, ', ''));
  await ui.page.getByRole('region', { name: 'Runs' }).getByRole('button', { name: '15 stored' }).click();
  await ui.button('Resume Run').click();
  await expect(ui.totals).toContainText('100 stored');
  expect(await messagesIn(streams)).toBe(100);
  await ui.button('Verify').click();
  await expect(ui.page.getByRole('dialog')).toContainText('No mismatch: 100 matched.');
});
