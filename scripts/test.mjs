import { setUpPackages, setUpWindow } from './set-up.mjs';
import { npm, run, say } from './steps.mjs';

await setUpPackages();
await setUpWindow();
for (const script of ['lint', 'format:check', 'typecheck', 'build', 'test:unit', 'test:e2e']) {
  say(`\n> ${script}`);
  await run(npm('run', '-s', script));
}
