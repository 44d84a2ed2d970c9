import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { connect } from 'nats';
import { launchWindow, type AppWindow } from '../../e2e/support/app-window';
import { startNatsServer } from '../../e2e/support/nats-server';
import { launchTimes } from './launch-times';
import { percentile } from './percentile';
import { stream, subject, writeFixtureJob } from './workload.mjs';

const rows = 1_000_000;
const rounds = 4;

const server = await startNatsServer();
const client = await connect({ servers: server.tcpUrl });
const { streams } = await client.jetstreamManager({ timeout: 60_000 });
const storedCount = async () => (await streams.info(stream)).state.messages;

const job = writeFixtureJob(server.folder, 'native', rows);
const text = readFileSync(job, 'utf8').replace('nats://127.0.0.1:4222', server.tcpUrl);
writeFileSync(job, text.replace('bench {', 'bench { window = 1024,'));

async function onFreshStream<T>(act: () => Promise<T>): Promise<T> {
  await streams.add({ name: stream, subjects: [subject] });
  return act().finally(() => streams.delete(stream));
}

async function expectAllStored(): Promise<void> {
  if ((await storedCount()) !== rows) throw new Error('The stream does not hold every row.');
}

async function headlessMs(): Promise<number> {
  const command = [join(import.meta.dirname, '../cli/sinkbench.js'), 'run', job, '--json', '--quiet'];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  await expectAllStored();
  return JSON.parse(stdout).elapsedMs;
}

/** Publishes, and notes in the page each long task and, for each frame, the newest sequence that it showed. */
async function watchedRun({ page }: AppWindow) {
  const watch = await page.evaluateHandle(() => {
    const frames: { at: number; seq: number }[] = [];
    const tasks: number[] = [];
    const observer = new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: 'longtask' });
    // The panel, since a job's first run replaces the table.
    const panel = document.querySelector('[role=tabpanel]:has([aria-label=Acks])');
    if (!panel) throw new Error('The acks are not shown.');
    const changes = new MutationObserver(() =>
      requestAnimationFrame(() => {
        const seq = Number(panel.querySelector('[role=rowgroup]')?.lastElementChild?.children[5].textContent);
        setTimeout(() => frames.push({ at: Date.now(), seq }));
      }),
    );
    changes.observe(panel, { subtree: true, childList: true, characterData: true });
    const ended = new Promise<number>((resolve) =>
      window.sinkbench.on.state(
        ({ run }) => run?.progress.state === 'ended' && resolve(run.progress.elapsedMs),
      ),
    ).then(async (elapsedMs) => {
      await new Promise((resolve) => setTimeout(resolve, 500));
      observer.disconnect();
      changes.disconnect();
      return { elapsedMs, frames, tasks };
    });
    return { ended };
  });
  await page.keyboard.press('ControlOrMeta+Enter');
  const result = watch.evaluate(({ ended }) => ended);
  const stored: { at: number; seq: number }[] = [];
  while ((stored.at(-1)?.seq ?? 0) < rows) {
    const seq = await storedCount();
    if (seq > 0) stored.push({ at: Date.now(), seq });
    await pause(100);
  }
  const { elapsedMs, frames, tasks } = await result;
  const delays = stored.map(({ at, seq }) => (frames.find((frame) => frame.seq >= seq)?.at ?? Infinity) - at);
  return { elapsedMs, delays, longestTask: Math.max(0, ...tasks) };
}

/** From the key to the last message that the server stored, and to the run's end as the page hears it. */
async function stopTimes({ page }: AppWindow): Promise<{ silent: number; ended: number }> {
  await page.keyboard.press('ControlOrMeta+Enter');
  while ((await storedCount()) < rows / 10) await pause(50);
  await page.keyboard.down('ControlOrMeta');
  const watch = await page.evaluateHandle(() => ({
    ended: new Promise<number>((resolve) =>
      window.sinkbench.on.state(({ run }) => run?.progress.state === 'ended' && resolve(Date.now())),
    ),
  }));
  const pressed = Date.now();
  await page.keyboard.press('.');
  await page.keyboard.up('ControlOrMeta');
  const ended = await watch.evaluate((watched) => watched.ended);
  const lastStored = Date.parse((await streams.info(stream)).state.last_ts);
  return { silent: lastStored - pressed, ended: ended - pressed };
}

async function timeUntilRow(ui: AppWindow, id: string, act: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await act();
  await ui.page.waitForFunction(
    (sought) => document.querySelector(`[aria-label=Acks] [title="${sought}"]`),
    id,
  );
  return performance.now() - start;
}

const ms = (value: number) => `${Math.round(value).toLocaleString('en')} ms`;
const launches = await launchTimes(server.folder, 7);
const ui = await launchWindow(join(server.folder, 'home'), job);
try {
  await ui.message.getByText('order-1', { exact: true }).waitFor();
  const runs: (Awaited<ReturnType<typeof watchedRun>> & { headless: number })[] = [];
  while (runs.length < rounds) {
    // They take turns at going first, since the server slows as it fills and frees its disk.
    const first = runs.length % 2 === 0 ? await onFreshStream(headlessMs) : undefined;
    const watched = await onFreshStream(() => watchedRun(ui));
    const headless = first ?? (await onFreshStream(headlessMs));
    runs.push({ ...watched, headless });
    console.error(`Round ${runs.length}: ${ms(headless)} headless, ${ms(watched.elapsedMs)} in the window`);
  }
  await ui.acks.hover();
  await ui.page.mouse.wheel(0, -1);
  const scroll = await timeUntilRow(ui, 'order-500000', () =>
    ui.acks.evaluate((table) => (table.scrollTop = (table.scrollHeight - table.clientHeight) / 2)),
  );
  const search = await timeUntilRow(ui, 'order-765432', () =>
    ui.page.getByRole('searchbox').fill('order-765432'),
  );
  const stops: Awaited<ReturnType<typeof stopTimes>>[] = [];
  while (stops.length < rounds) stops.push(await onFreshStream(() => stopTimes(ui)));

  const sum = (values: number[]) => values.reduce((a, b) => a + b);
  const median = (values: number[]) => percentile(values, 0.5);
  const launch = (key: 'ours' | 'bare') => ms(median(launches.map((times) => times[key])));
  const lines = [
    ['Measure', 'Result', 'Aim'],
    ['---', '---', '---'],
    [
      'Rate with the window open, against headless',
      `${(sum(runs.map((run) => run.headless)) / sum(runs.map((run) => run.elapsedMs))).toFixed(2)}x`,
      'at least 0.9x',
    ],
    [
      'From stored to on screen, p95',
      ms(
        percentile(
          runs.flatMap((run) => run.delays),
          0.95,
        ),
      ),
      'within 100 ms',
    ],
    [
      'Longest renderer task (0 if under 50 ms)',
      ms(Math.max(...runs.map((run) => run.longestTask))),
      'at most 100 ms',
    ],
    [
      'From Stop to the last message stored, slowest',
      ms(Math.max(...stops.map((stop) => stop.silent))),
      'within 200 ms',
    ],
    ['From Stop to the final totals, slowest', ms(Math.max(...stops.map((stop) => stop.ended))), ''],
    ['Scrolling to row 500,000', ms(scroll), ''],
    ['Searching all acks for one id', ms(search), ''],
    [
      'Launch to an editable job, against a bare window with Monaco',
      `${median(launches.map(({ ours, bare }) => ours / bare)).toFixed(2)}x (${launch('ours')}, ${launch('bare')})`,
      'at most 1.5x',
    ],
  ];
  console.log(lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
} finally {
  await ui.end();
  await client.close();
  await server.stop();
}
