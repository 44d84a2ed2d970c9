import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import { listenForPubCommands } from './grid/paste-command';
import { main } from './ipc/requests';
import { reloadWhenSafe } from './job/reload';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { listenForCommands } from './shell/commands';

listenForCommands();
listenForPubCommands();
reloadWhenSafe();
void main.ready();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
