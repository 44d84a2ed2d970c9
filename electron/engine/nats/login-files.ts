import { readFileSync, statSync } from 'node:fs';
import { loginFiles, type LoginFile, type LoginPaths } from '../../../shared/run/connection';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';

const mostBytes = 4 * 1024 * 1024;

function readLoginFile(kind: LoginFile, path: string | undefined, owner: string): string | undefined {
  if (!path) return undefined;
  let problem: string;
  try {
    const stats = statSync(path);
    const text = stats.isFile() && stats.size <= mostBytes ? readFileSync(path, 'utf8') : '';
    if (text.trim() !== '') return text;
    problem = `is not a ${loginFiles[kind]}`;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    problem = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
  }
  // A key that was pasted where its path belongs must not be quoted back.
  const shown = /-----BEGIN|S[UAO][A-Z2-7]{56}/.test(path) ? '' : `, ${path},`;
  throw new FailureError({
    code: 'login-file',
    message: `The ${loginFiles[kind]} of ${owner}${shown} ${problem}.`,
    next: 'Correct its path, or its permissions.',
  });
}

/** Read at each use, so that a renewed certificate is picked up. `owner` names the connection in an error. */
export function readLoginFiles(paths: LoginPaths, owner: string): Pick<Target, 'creds' | 'nkeySeed' | 'tls'> {
  const read = (kind: LoginFile): string | undefined => readLoginFile(kind, paths[kind], owner);
  const nkey = read('nkey');
  return {
    creds: read('creds'),
    // The seed may stand among comments and its public key.
    nkeySeed: nkey && (/\bSU[A-Z2-7]{56}\b/.exec(nkey)?.[0] ?? nkey.trim()),
    tls: { ca: read('ca'), cert: read('cert'), key: read('key') },
  };
}
