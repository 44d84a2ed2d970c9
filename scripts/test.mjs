import { setUpPackages, setUpWindow } from './set-up.mjs';
import { npm, run, say, statusOf } from './steps.mjs';

await setUpPackages();
await setUpWindow();
for (const script of ['lint', 'format:check', 'typecheck', 'build']) {
  say(`\n> ${script}`);
  await run(npm('run', '-s', script));
}

// Both suites spend much of their time waiting for servers, so they run side by side.
say('\n> test:unit and test:e2e');
const statuses = await Promise.all(
  ['test:unit', 'test:e2e'].map((script) => statusOf(npm('run', '-s', script))),
);
process.exitCode = Math.max(...statuses);
