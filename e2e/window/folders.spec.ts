import { execFileSync } from 'node:child_process';
import { closeSync, openSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, type AppWindow } from '../support/app-window';
import { jobText } from '../support/jobs';

const section = (ui: AppWindow, name: string) => ui.page.getByRole('region', { name, exact: true });
const links = (ui: AppWindow, name: string) => section(ui, name).getByRole('listitem');

/** Stands for a folder of any size: reading its `slow.conf`, a link to a pipe, lasts until the test lets go. */
function stall(folder: string, home: string) {
  const pipe = join(home, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const held = openSync(pipe, 'r+');
  symlinkSync(pipe, join(folder, 'slow.conf'));
  return () => {
    rmSync(join(folder, 'slow.conf'));
    // A reader that is still opening the pipe needs a writer, and then something to read.
    writeFileSync(held, '\n'.repeat(8));
    return () => closeSync(held);
  };
}

test('the window works while a folder is searched, and another folder does not wait for it', async ({
  launch,
  file,
  home,
}) => {
  const large = dirname(file('large/a.conf', jobText()));
  const small = dirname(file('small/b.conf', jobText()));
  const release = stall(large, home);
  const ui = await launch(large);
  await ui.publish();
  await expect(ui.totals).toContainText('5 stored');
  await ui.drop(small);
  await expect(links(ui, 'small')).toHaveText(['b.conf']);

  const close = release();
  await ui.drop(large);
  await expect(links(ui, 'large')).toHaveText(['a.conf']);
  await ui.end();
  close();
});

test('a dropped folder brings its files within reach of the open job', async ({ launch, file }) => {
  const part = file('project/part.conf', 'name = x');
  const ui = await launch(file('project/jobs/job.conf', jobText({ rest: 'include "../part.conf"' })));
  await expect(ui.message).not.toContainText('a.b');
  await expect(ui.page.getByRole('tab', { name: /Problems.*1/ })).toBeVisible();
  await ui.drop(dirname(part));
  await expect(ui.message).toContainText('a.b');
});

test('a folder that cannot be listed whole says so, and Run All refuses it', async ({ launch, file }) => {
  const [path] = Array.from({ length: 501 }, (_, n) => file(`many/${n}.conf`, jobText()));
  const first = await launch(dirname(path));
  await expect(section(first, 'many')).toContainText('Only the first 500 jobs are listed.');
  await first.button('Run all').click();
  await first.button('Run on Sandbox').click();
  await expect(section(first, 'Notices')).toContainText('No job was run. Only the first 500');
  await first.end();

  rmSync(dirname(path), { recursive: true });
  file('many', 'no folder');
  const second = await launch();
  await expect(section(second, 'many')).toContainText('The folder cannot be read');
});

test("Run All does not show one folder's results for another with the same names", async ({
  launch,
  file,
}) => {
  const [one, other] = ['one', 'other'].map((name) => dirname(file(`${name}/a.conf`, jobText())));
  const ui = await launch(one);
  const dialog = ui.page.getByRole('dialog');
  await ui.button('Run all').click();
  await ui.button('Run on Sandbox').click();
  await expect(dialog).toContainText('1 of 1 job passed on Sandbox.');
  await ui.button('Close').click();
  await expect(dialog).toBeHidden();
  await ui.drop(other);
  await expect(links(ui, 'other')).toHaveText(['a.conf']);
  await ui.button('Run all').click();
  await expect(dialog.getByRole('listitem')).toHaveText([/waiting/]);
});
