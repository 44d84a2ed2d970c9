import { example, expect, test } from '../support/app-window';

test('a pane is maximised, stays so through a send, and gives way to a command for another', async ({
  launch,
}) => {
  const ui = await launch(example('native-mode.conf'));
  await ui.button('Maximise the message').click();
  await expect(ui.page.getByRole('grid', { name: 'Rows' })).toBeHidden();
  await ui.button('Send').click();
  await expect(ui.message).toContainText('stored ORDERS #1');
  expect((await ui.message.boundingBox()).width).toBe(await ui.page.evaluate(() => innerWidth));
  await ui.menu('showAcks');
  await ui.expectAcks('Outcome', ['stored']);

  await ui.focusEditor();
  await ui.page.keyboard.press('F4');
  await expect(ui.message).toBeHidden();
  await ui.page.keyboard.press('F4');
  await expect(ui.message).toBeVisible();
});

test('at 150% the presentation steps on one key, marks what changed and cuts nothing off', async ({
  launch,
}) => {
  const ui = await launch(example('native-mode.conf'));
  for (let times = 0; times < 3; times++) await ui.zoomIn();
  expect(1.2 ** (await ui.zoomLevel())).toBeCloseTo(1.5);
  await ui.page.keyboard.press('F5');
  const presentation = ui.page.getByRole('region', { name: 'Presentation' });
  await expect(presentation).toContainText('Row 1 of 6');
  for (const ack of [
    'stored ORDERS #1',
    'stored ORDERS #2',
    'stored ORDERS #3',
    'stored ORDERS #4',
    'duplicate ORDERS #3',
  ]) {
    await ui.page.keyboard.press('Space');
    await expect(presentation.getByRole('status', { name: 'Ack' })).toContainText(ack);
    await expect(ui.button('Publish')).toBeEnabled();
    expect(await presentation.evaluate((shown) => shown.scrollHeight - shown.clientHeight)).toBe(0);
  }
  await ui.page.keyboard.press('PageDown');
  await expect(presentation.getByRole('row', { name: 'Id' }).locator('mark')).toHaveText(['evt-5', 'evt-5']);
  await expect(presentation.getByRole('row', { name: 'Headers' }).locator('mark')).toHaveCount(0);
  await ui.expectAccessible();
  await ui.page.keyboard.press('Escape');
  await expect(ui.message).toContainText('row 6');
});
