import { setUpPackages } from './set-up.mjs';
import { run, tool } from './steps.mjs';

await setUpPackages();
await run(tool('electron-vite', 'build', '--logLevel', 'warn'));
await import('./build-cli.mjs');
