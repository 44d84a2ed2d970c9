// A setting of a context may say where its secret is, in place of holding it.
import { homedir } from 'node:os';
import { loginFiles, type LoginFile } from '../../../../shared/run/connection';
import { FailureError } from '../../../../shared/run/failure';
import { mayBeKey, readLoginFile } from '../login-files';
import type { ContextKey } from './read';

export type Reference =
  | { readonly from: 'text' | 'data'; readonly text: string }
  | { readonly from: 'file'; readonly path: string }
  | { readonly from: 'env'; readonly variable: string }
  | { readonly from: 'program'; readonly program: string };

const isFileKey = (key: ContextKey): key is LoginFile => Object.hasOwn(loginFiles, key);

function expanded(path: string): string {
  return path
    .replace(
      /\$\{(\w+)\}|\$(\w+)/g,
      (all, braced?: string, bare?: string) => process.env[braced ?? bare ?? ''] ?? all,
    )
    .replace(/^~(?=$|[\\/])/, homedir);
}

/** Without a scheme, a value is a path under the keys that name files, and the secret itself under the others. */
export function referenceOf(key: ContextKey, written: string): Reference {
  const value = isFileKey(key) ? expanded(written) : written;
  const data = /^data:(?:[^,]*;)? *base64 *(?:;[^,]*)?,(.*)$/is.exec(value)?.[1];
  if (data !== undefined) return { from: 'data', text: Buffer.from(data, 'base64').toString() };
  const [, prefix, rest = ''] = /^(env|file|op|nsc):\/\/(.*)$/is.exec(value) ?? [];
  const scheme = prefix?.toLowerCase();
  if (scheme === 'env') return { from: 'env', variable: rest };
  if (scheme === 'file') return { from: 'file', path: expanded(rest) };
  if (scheme) return { from: 'program', program: scheme };
  return isFileKey(key) ? { from: 'file', path: value } : { from: 'text', text: value };
}

/** Where the secret is, in words that do not give it away. */
export function describeReference(reference: Reference): string {
  if (reference.from === 'env') return `From the variable ${reference.variable}`;
  if (reference.from === 'program') return `From ${reference.program}://`;
  return reference.from === 'file' && !mayBeKey(reference.path) ? reference.path : 'In the context';
}

export function unsupported(contextName: string, setting: string, next: string): FailureError {
  const message = `The context ${contextName} sets ${setting}, which Sinkbench does not support.`;
  return new FailureError({ code: 'unsupported-context', message, next });
}

/** Read at each use, so that a renewed secret is picked up. */
export function readSecret(contextName: string, key: ContextKey, written: string): string {
  const reference = referenceOf(key, written);
  const withoutLineEnd = (text: string): string => (isFileKey(key) ? text : text.replace(/[\r\n]+$/, ''));
  switch (reference.from) {
    case 'text':
      return reference.text;
    case 'data':
      return withoutLineEnd(reference.text);
    case 'file': {
      const what = isFileKey(key) ? loginFiles[key] : `${key} file`;
      return withoutLineEnd(readLoginFile(reference.path, what, `the context ${contextName}`));
    }
    case 'env': {
      const value = process.env[reference.variable];
      if (value) return withoutLineEnd(value);
      throw new FailureError({
        code: 'bad-context',
        message: `The context ${contextName} takes its ${key} from the variable ${reference.variable}, which is ${value === undefined ? 'not set' : 'empty'}.`,
        next: `Set ${reference.variable}, and start Sinkbench from that same shell.`,
      });
    }
    case 'program':
      throw unsupported(
        contextName,
        `${key} from ${reference.program}://`,
        `Sinkbench runs no program to get a secret. Put it in a variable or a file, and set ${key} to env://NAME or file://PATH.`,
      );
  }
}
