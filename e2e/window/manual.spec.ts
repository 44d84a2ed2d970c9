import { expect, test } from '../support/app-window';
import { nativeJob } from '../support/native-job';

test('Help opens the manual with its pictures, and an error code opens its entry', async ({
  launch,
  file,
}) => {
  const ui = await launch(file('job.conf', nativeJob([['a b', 'x', '']])));
  const manual = ui.page.getByRole('dialog', { name: 'Manual' });
  await ui.message.getByRole('button', { name: 'About the code bad-subject' }).click();
  await expect(manual.locator('[aria-current]')).toContainText('bad-subject');
  await expect(manual.locator('[aria-current]')).toBeInViewport();
  await ui.expectAccessible();
  await ui.page.keyboard.press('Escape');

  await ui.page.keyboard.press('F1');
  await manual.getByRole('link', { name: 'The window' }).click();
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('The window');
  await expect
    .poll(() =>
      manual
        .getByRole('img')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(1280);
});
