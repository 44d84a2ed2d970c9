// Builds the app and runs a script that drives it with the tests' own support code, which is TypeScript.
import { build } from 'esbuild';
import { basename, join } from 'node:path';
import { setUpWindow } from './set-up.mjs';
import { fail, npm, root, run } from './steps.mjs';

const script = join(root, process.argv[2] ?? fail('Name the script to run.'));
const { onScreen } = await setUpWindow();
await run(npm('run', '-s', 'build'));
// As deep as e2e/support, which finds the checkout from its own place.
const outfile = join(root, 'out/scripts', `${basename(script, '.ts')}.mjs`);
await build({
  entryPoints: [script],
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
await onScreen([process.execPath, outfile]);
