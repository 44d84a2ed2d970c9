// Measures what tabs cost: the time of a switch, and the memory and servers of 20 idle ones.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { exampleText, launchWindow, type AppWindow } from '../../e2e/support/app-window';
import { percentile } from './percentile';

const idleTabs = 20;
const switches = 63;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'sinkbench-tabs-')));
const jobs = Array.from({ length: idleTabs + 1 }, (_, place) => join(home, `job-${place}.conf`));
jobs.forEach((path, place) =>
  writeFileSync(path, `# evt-\n${exampleText('native-mode.conf')}`.replaceAll('evt-', `job${place}-`)),
);

/** The proportional set size of the app and its servers, which counts shared pages once. Only Linux reports it. */
async function usage({ app, page }: AppWindow): Promise<{ megabytes: number; servers: number }> {
  await (await page.context().newCDPSession(page)).send('HeapProfiler.collectGarbage');
  await pause(5000);
  const own = await app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
  const parent = await app.evaluate(() => String(process.pid));
  const servers = String(execFileSync('pgrep', ['-P', parent, 'nats-server']))
    .trim()
    .split('\n');
  const kilobytes = [...own, ...servers].map((pid) =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]),
  );
  return { megabytes: kilobytes.reduce((a, b) => a + b) / 1000, servers: servers.length };
}

/** From the key to the frame after the next job's text, rows and acks are all in the page. */
async function switchMs({ page }: AppWindow, next: number): Promise<number> {
  const watch = await page.evaluateHandle((mark) => {
    const ms = new Promise<number>((resolve) => {
      const look = (pressedAt: number) => {
        const panes = ['.job-editor', '[role=grid]', '[aria-label=Acks][role=table]'];
        if (panes.every((pane) => document.querySelector(pane)?.textContent?.includes(mark)))
          setTimeout(() => resolve(performance.now() - pressedAt));
        else requestAnimationFrame(() => look(pressedAt));
      };
      addEventListener('keydown', ({ timeStamp }) => requestAnimationFrame(() => look(timeStamp)), {
        capture: true,
        once: true,
      });
    });
    return { ms };
  }, `job${next}-`);
  await page.keyboard.press('Tab');
  return watch.evaluate(({ ms }) => ms);
}

const ui = await launchWindow(home, jobs[0]);
try {
  const publish = async () => {
    await ui.chooseTarget(/Sandbox/);
    await ui.publish();
  };
  await publish();
  const one = await usage(ui);
  for (const [place, path] of [...jobs.entries()].slice(1)) {
    await ui.drop(path);
    await ui.expectShown(`job-${place}.conf`);
    await publish();
  }
  const many = await usage(ui);
  const times: number[] = [];
  await ui.page.keyboard.down('Control');
  while (times.length < switches) {
    times.push(await switchMs(ui, times.length % jobs.length));
    await pause(300);
  }
  const ms = (share: number) => `${Math.round(percentile(times, share))} ms`;
  console.log('| Measure | Result | Aim |\n| --- | --- | --- |');
  console.log(`| Switching tabs, median and p95 | ${ms(0.5)}, ${ms(0.95)} | under 100 ms |`);
  console.log(
    `| Memory that ${idleTabs} idle tabs add | ${Math.round(many.megabytes - one.megabytes)} MB | under 100 MB |`,
  );
  console.log(`| Servers running with ${jobs.length} tabs | ${many.servers} | not one for each |`);
} finally {
  await ui.end();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
