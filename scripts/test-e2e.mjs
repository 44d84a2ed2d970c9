import { setUpWindow } from './set-up.mjs';
import { tool } from './steps.mjs';

const { onScreen } = await setUpWindow();
await onScreen(tool('playwright', 'test', ...process.argv.slice(2)));
