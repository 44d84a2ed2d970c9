// Builds the app and runs one of the benchmarks that drive it: `editor` or `window`. See docs/performance.md.
import { build } from 'esbuild';
import { join } from 'node:path';
import { setUpWindow } from '../set-up.mjs';
import { npm, root, run } from '../steps.mjs';

const name = `${process.argv[2]}-timings`;
const { onScreen } = await setUpWindow();
await run(npm('run', '-s', 'build'));
// They drive the app with the tests' own support code, which is TypeScript.
const outfile = join(root, `out/bench/${name}.mjs`);
const entryPoints = [join(root, `scripts/bench/${name}.ts`)];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
await onScreen([process.execPath, outfile]);
