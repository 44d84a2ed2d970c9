import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './steps.mjs';

/**
 * For `npm install --global GIT_URL`, npm wrongly links its temporary clone into the global folder, unpacks the
 * package through that link, and then deletes the clone. A real folder in the link's place lets the install work.
 */
function undoLinkToTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(root).startsWith('git-clone')) return;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/sinkbench');
  if (!existsSync(link) || realpathSync(link) !== realpathSync(root)) return;
  unlinkSync(link);
  mkdirSync(link);
}

undoLinkToTemporaryClone();
await import('./build.mjs');
