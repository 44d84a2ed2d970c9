import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { loginFiles, type LoginFile, type LoginPaths } from '../../../shared/run/connection';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import { readLoginFiles } from './login-files';

/** A context of the `nats` command. It holds secrets. */
export interface NatsContext {
  readonly name: string;
  readonly description: string;
  readonly settings: Pick<Target, 'url' | 'username' | 'password' | 'token' | 'domain' | 'inboxPrefix'>;
  readonly files: LoginPaths;
  /** The keys that it sets and Sinkbench does not follow. */
  readonly unsupported: readonly string[];
}

export const defaultUrl = 'nats://127.0.0.1:4222';

const fileKeys = Object.keys(loginFiles) as LoginFile[];
const textKeys = ['description', 'url', 'user', 'password', 'token', 'jetstream_domain', 'inbox_prefix'];
const followedKeys = new Set([...textKeys, ...fileKeys]);
/** These change nothing about a connection or a publish. */
const harmlessKeys = new Set(['name', 'color_scheme', 'jetstream_event_prefix']);
const secretStore = /^(op|nsc|env|data):/;

const contextFolder = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'nats', 'context');

export function contextNames(): string[] {
  try {
    return readdirSync(contextFolder())
      .flatMap((file) => /^(.+)\.json$/s.exec(file)?.[1] ?? [])
      .sort();
  } catch {
    return [];
  }
}

/** The one that `nats context select` chose. */
export function selectedContext(): string | undefined {
  try {
    return readFileSync(`${contextFolder()}.txt`, 'utf8').trim() || undefined;
  } catch {
    return undefined;
  }
}

function badContext(name: string, problem: string): FailureError {
  return new FailureError({
    code: 'bad-context',
    message: `The context ${name} ${problem}.`,
    next: `Correct ${join(contextFolder(), `${name}.json`)}.`,
  });
}

function readKeys(name: string): Record<string, unknown> {
  const names = contextNames();
  if (!names.includes(name)) {
    throw new FailureError({
      code: 'unknown-context',
      message: `There is no context ${JSON.stringify(name)} in ${contextFolder()}.`,
      next: names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'Make one with nats context add.',
    });
  }
  const path = join(contextFolder(), `${name}.json`);
  let keys: unknown;
  try {
    if (statSync(path).isFile()) keys = JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));
  } catch (error) {
    // The parser's own message quotes the text, which may hold a password.
    const { code } = error as NodeJS.ErrnoException;
    throw badContext(name, code ? `cannot be read (${code})` : 'is not valid JSON');
  }
  if (typeof keys !== 'object' || !keys || Array.isArray(keys))
    throw badContext(name, 'is not a JSON object');
  return keys as Record<string, unknown>;
}

function expandedPath(path: string): string {
  return path
    .replace(/^file:\/\//, '')
    .replace(/^~(?=$|[\\/])/, homedir)
    .replace(
      /\$\{(\w+)\}|\$(\w+)/g,
      (all, braced?: string, bare?: string) => process.env[braced ?? bare ?? ''] ?? all,
    );
}

export function readContext(name: string): NatsContext {
  const keys = readKeys(name);
  const text = (key: string): string | undefined => {
    const value = keys[key] ?? '';
    if (typeof value !== 'string') throw badContext(name, `has a ${key} that is not text`);
    return value || undefined;
  };
  const unsupported = Object.keys(keys).filter(
    (key) => keys[key] && String(keys[key]) !== '' && !followedKeys.has(key) && !harmlessKeys.has(key),
  );
  const files: { [Kind in LoginFile]?: string } = {};
  for (const key of fileKeys) {
    const path = text(key);
    const store = path && secretStore.exec(path)?.[0];
    if (store) unsupported.push(`${key} from ${store}`.slice(0, -1));
    else if (path) files[key] = expandedPath(path);
  }
  const settings = {
    url: text('url') ?? defaultUrl,
    username: text('user'),
    password: text('password'),
    token: text('token'),
    domain: text('jetstream_domain'),
    inboxPrefix: text('inbox_prefix'),
  };
  return { name, description: text('description') ?? '', settings, files, unsupported };
}

/** A sentence that names what will be left out, if anything. */
export function unsupportedNote({ name, unsupported }: NatsContext): string | undefined {
  if (unsupported.length === 0) return undefined;
  return `The context ${name} sets ${unsupported.join(', ')}, which Sinkbench does not support.`;
}

export function targetOfContext(context: NatsContext): Target {
  // Without its proxy or its demand for TLS, the credentials could reach the wrong server or travel in the clear.
  if (context.unsupported.some((key) => key === 'socks_proxy' || key === 'tls_first')) {
    throw new FailureError({
      code: 'unsupported-context',
      message: unsupportedNote(context) ?? '',
      next: 'Use a context that reaches the server without a proxy and without TLS first.',
    });
  }
  return { ...context.settings, ...readLoginFiles(context.files, `the context ${context.name}`) };
}
