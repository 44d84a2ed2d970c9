import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { listenToMain } from './ipc/state';
import { shortenFixturePathOnFirstSave } from './import/fixture-path';
import { App } from './shell/App';
import { listenForCommands } from './shell/commands';

listenForCommands();
shortenFixturePathOnFirstSave();
listenToMain();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
