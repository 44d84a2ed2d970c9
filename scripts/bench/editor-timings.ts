import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { example, expect, launchWindow, type AppWindow } from '../../e2e/support/app-window';
import { RowsGrid } from '../../e2e/support/grid';
import { nativeJob } from '../../e2e/support/native-job';
import { percentile } from './percentile';

const rowCount = 20_000;

interface Sign {
  readonly selector: string;
  /** Text that one of its elements must hold. */
  readonly text?: string;
  readonly absent?: boolean;
}

/** Milliseconds from the key's event to the end of the first frame that shows the sign, by the page's own clock. */
async function timeKey(page: Page, key: string, sign: Sign): Promise<number> {
  const watch = await page.evaluateHandle(({ selector, text = '', absent = false }) => {
    const isShown = () =>
      [...document.querySelectorAll(selector)].some((found) => found.textContent.includes(text)) !== absent;
    if (isShown()) throw new Error(`${selector} was as expected before the key was pressed.`);
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const measure = async () => {
      const { timeStamp } = await new Promise<Event>((resolve) =>
        addEventListener('keydown', resolve, { capture: true, once: true }),
      );
      do await painted();
      while (!isShown() && performance.now() - timeStamp < 30_000);
      if (!isShown()) throw new Error(`${selector} did not change within 30 s.`);
      return performance.now() - timeStamp;
    };
    return { elapsed: measure() };
  }, sign);
  await page.keyboard.press(key);
  return watch.evaluate(({ elapsed }) => elapsed);
}

/** Waits until the job thread has read the text as it is. */
const settled = (page: Page) =>
  page.evaluate(() => window.sinkbench.requests.rowPage({ source: '', indexes: [], upToDate: true }));

/** Puts the cursor after the first word of the last row's subject. */
async function goToLastSubject(ui: AppWindow): Promise<void> {
  const rows = new RowsGrid(ui);
  await rows.click(1, 'id');
  await rows.press('ControlOrMeta+ArrowDown');
  const subject = ui.page.locator('.view-line span span', { hasText: `"orders.n${rowCount}"` });
  // Near its start, since the rest of the line may lie beyond the pane.
  await subject.click({ position: { x: 2, y: 2 } });
  await rows.press('End', 'Home', ...Array(`{ kind = INSERT, fields = ["orders`.length).fill('ArrowRight'));
}

/** The pauses vary, so that some keys come while the whole text is being read. */
async function diagnostics({ page }: AppWindow): Promise<number[]> {
  const times: number[] = [];
  for (let count = 0; count < 40; count++) {
    const absent = count % 2 === 1;
    times.push(
      await timeKey(page, absent ? 'Backspace' : 'Space', {
        selector: '.job-editor .squiggly-error',
        absent,
      }),
    );
    await pause(count * 20);
  }
  return times;
}

/** Words at about ten keys a second, with gaps long enough for the job to be read again during the next word. */
async function typing({ page }: AppWindow): Promise<number[]> {
  const times: number[] = [];
  let typed = 'orders';
  for (let count = 1; count <= 100; count++) {
    const key = 'abcdefghij'[count % 10];
    typed += key;
    times.push(await timeKey(page, key, { selector: '.view-line', text: typed }));
    await pause(count % 10 === 0 ? 350 : 70);
  }
  return times;
}

async function cellEdits(ui: AppWindow): Promise<number[]> {
  const { page } = ui;
  const rows = new RowsGrid(ui);
  await rows.click(rowCount, 'id');
  await rows.press(...Array(20).fill('ArrowUp'));
  const times: number[] = [];
  for (let count = 0; count < 20; count++) {
    const text = `edit-${count}.`;
    await page.keyboard.type(text, { delay: 40 });
    times.push(await timeKey(page, 'Enter', { selector: '[role=gridcell] > span', text }));
  }
  await page.locator('.view-line', { hasText: 'edit-19.' }).waitFor({ timeout: 120_000 });
  return times;
}

/** Opens a job of 1,000 rows with its Sql stage on show, and types a digit into the query and takes it out again. */
async function stagePreview(ui: AppWindow): Promise<number[]> {
  const { page } = ui;
  const path = join(home, 'stage.conf');
  const transform = 'transform { Sql { query = "select n + 7 as m from t where n > 0" } }';
  const rows = numbers
    .slice(0, 1000)
    .map((n) => `{ kind = INSERT, fields = [${n}] }`)
    .join('\n');
  const source = `source { FakeSource { schema { fields { n = int } }, rows = [\n${rows}\n] } }`;
  writeFileSync(
    path,
    `${transform}\n${source}\nsink { NatsJetStream { url = "nats://127.0.0.1:1", subject = a } }\nenv {}\n`,
  );
  await ui.drop(path);
  await page.getByRole('radio', { name: 'Sql, 1,000 rows' }).click();
  await ui.focusEditor();
  await new RowsGrid(ui).press('ControlOrMeta+Home', ...Array(transform.indexOf('7') + 1).fill('ArrowRight'));
  const sign = { selector: '.stage-rows [aria-rowindex="2"]', text: '71' };
  const times: number[] = [];
  for (let round = 0; round < 10; round++)
    times.push(await timeKey(page, '0', sign), await timeKey(page, 'Backspace', { ...sign, absent: true }));
  return times;
}

async function sends(ui: AppWindow): Promise<number[]> {
  await ui.drop(example('native-mode.conf'));
  await ui.expectShown('native-mode.conf');
  await expect(ui.page.getByText('Connected', { exact: true })).toBeVisible();
  const times: number[] = [];
  for (let seq = 1; seq <= 40; seq++) {
    times.push(await timeKey(ui.page, 'F9', { selector: '.sends .status', text: `stored ORDERS #${seq}` }));
    await pause(300);
  }
  return times;
}

/** Checks 10,000 subjects in 200 streams, and then goes from the table to the picture and back. */
async function routePicture(ui: AppWindow): Promise<number[]> {
  const path = join(home, 'routes.conf');
  const streams = numbers.slice(0, 200).map((n) => `S${n} { subjects = ["s${n}.>"], storage = memory }`);
  const rows = numbers.slice(0, 10_000).map((n) => [`s${(n % 200) + 1}.n${n}`, `evt-${n}`, '']);
  writeFileSync(path, nativeJob(rows, { bench: `sandbox { streams { ${streams.join(', ')} } }` }));
  await ui.drop(path);
  await ui.expectShown('routes.conf');
  await ui.chooseTarget(/Sandbox/);
  await ui.button('Check Bindings').click();
  await ui.page.locator('.route-picture button').first().waitFor({ timeout: 120_000 });
  const times: number[] = [];
  for (let round = 0; round < 10; round++) {
    await ui.showBindingTable();
    await ui.page.getByRole('radio', { name: 'Picture' }).focus();
    times.push(await timeKey(ui.page, 'Enter', { selector: '.route-picture button' }));
  }
  return times;
}

function tableRow(name: string, times: readonly number[], target: number): string {
  const [median, p95] = [0.5, 0.95].map((share) => percentile(times, share));
  const cells = [name, times.length, ...[median, p95, target].map((ms) => `${ms.toFixed(0)} ms`)];
  return `| ${cells.join(' | ')} | ${p95 <= target ? 'yes' : 'no'} |`;
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-bench-')));
const path = join(home, 'long.conf');
const numbers = Array.from({ length: rowCount }, (_, index) => index + 1);
writeFileSync(
  path,
  nativeJob(numbers.map((n) => [`orders.n${n}`, `evt-${n}`, `{"order":${n},"total":42.5}`])),
);
const ui = await launchWindow(home, path);
try {
  await goToLastSubject(ui);
  const lines: string[] = [];
  for (const [name, measure, target] of [
    ['Diagnostics follow a key', diagnostics, 200],
    ['A typed key is painted', typing, 50],
    ['A cell edit shows', cellEdits, 100],
    ['A stage of 1,000 rows follows a key', stagePreview, 200],
    ['From Send to its ack on screen', sends, 50],
    ['The picture of 10,000 subjects is drawn', routePicture, 500],
  ] as const) {
    await settled(ui.page);
    lines.push(tableRow(name, await measure(ui), target));
  }
  console.log(
    `A job of ${rowCount.toLocaleString('en-US')} rows, on ${cpus().length} × ${cpus()[0].model}.\n`,
  );
  console.log('| Measure | Samples | Median | p95 | Target | Met |\n| --- | --: | --: | --: | --: | --- |');
  console.log(lines.join('\n'));
} finally {
  await ui.end();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
