import { readFileSync, statSync } from 'node:fs';
import { loginFiles, type LoginFile, type LoginPaths } from '../../../shared/run/connection';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';

const mostBytes = 4 * 1024 * 1024;

/** A key that was pasted where its path belongs must not be quoted back. */
export const mayBeKey = (path: string): boolean => /-----BEGIN|S[UAO][A-Z2-7]{56}|^eyJ|^data:/i.test(path);

/** In an error, `what` names the file and `owner` the connection. */
export function readLoginFile(path: string, what: string, owner: string): string {
  let problem: string;
  try {
    const stats = statSync(path);
    const text = stats.isFile() && stats.size <= mostBytes ? readFileSync(path, 'utf8') : '';
    if (text.trim() !== '') return text;
    problem = `is not a ${what}`;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    problem = code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`;
  }
  throw new FailureError({
    code: 'login-file',
    message: `The ${what} of ${owner}${mayBeKey(path) ? '' : `, ${path},`} ${problem}.`,
    next: 'Correct its path, or its permissions.',
  });
}

/** Read at each use, so that a renewed certificate is picked up. */
export function readLoginFiles(paths: LoginPaths, owner: string): Pick<Target, 'creds' | 'nkeySeed' | 'tls'> {
  const read = (kind: LoginFile): string | undefined =>
    paths[kind] ? readLoginFile(paths[kind], loginFiles[kind], owner) : undefined;
  return {
    creds: read('creds'),
    nkeySeed: read('nkey'),
    tls: { ca: read('ca'), cert: read('cert'), key: read('key') },
  };
}
