// Builds the app and times its editor and grid in a long job. See docs/grid.md.
import { build } from 'esbuild';
import { join } from 'node:path';
import { setUpWindow } from '../set-up.mjs';
import { root, run, tool } from '../steps.mjs';

const { onScreen } = await setUpWindow();
await run(tool('electron-vite', 'build', '--logLevel', 'warn'));
// It drives the app with the tests' own support code, which is TypeScript.
const outfile = join(root, 'out/bench/editor-timings.mjs');
const entryPoints = [join(root, 'scripts/bench/editor-timings.ts')];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
await onScreen([process.execPath, outfile]);
