import { hasDisplay, setUpPackages, setUpWindow } from './set-up.mjs';
import { fail, tool } from './steps.mjs';

await setUpPackages();
if (!(await hasDisplay()))
  fail('There is no display for the window. `npm start` runs an example in the terminal.');
const { electron, onScreen } = await setUpWindow();
await onScreen(tool('electron-vite', 'dev', '--watch', '--', ...electron.flags, ...process.argv.slice(2)));
