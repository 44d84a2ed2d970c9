import type { LoginFile, LoginPaths } from '../run/connection';
import type { Failure } from '../run/failure';

export const loginKinds = ['none', 'password', 'token', 'creds', 'nkey'] as const;

export type LoginKind = (typeof loginKinds)[number];

/** A connection without its password or token. */
export interface ConnectionSettings {
  readonly name: string;
  /** One URL or several with commas, never with credentials. */
  readonly url: string;
  readonly login: LoginKind;
  readonly username: string;
  readonly files: LoginPaths;
  readonly tlsFirst: boolean;
  readonly domain: string;
  readonly inboxPrefix: string;
  readonly confirmsPublishing: boolean;
}

export interface ConnectionForm extends ConnectionSettings {
  /** Undefined for a new connection. */
  readonly id?: string;
  /** The password or token as just typed. Empty keeps the saved one. */
  readonly secret: string;
}

export interface SavedConnectionView extends ConnectionSettings {
  readonly id: string;
  /** Where its password or token is. Undefined when it has none, or has lost it in a restart. */
  readonly secretIn?: 'keyring' | 'memory';
}

export interface ContextView {
  readonly id: string;
  readonly name: string;
  /** Without credentials. Empty when the context cannot be read. */
  readonly url: string;
  readonly facts: readonly (readonly [label: string, value: string])[];
  readonly unsupported?: string;
  readonly failure?: Failure;
  readonly confirmsPublishing: boolean;
}

export interface ConnectionsView {
  readonly saved: readonly SavedConnectionView[];
  readonly contexts: readonly ContextView[];
}

/** The files that prove who the user is. Like a password, they are not taken to another URL unasked. */
export const secretFiles: readonly LoginFile[] = ['creds', 'nkey', 'key'];

export const needsSecret = ({ login }: ConnectionSettings): boolean =>
  login === 'password' || login === 'token';

export const hasSameUrl = (saved: ConnectionSettings, form: ConnectionSettings): boolean =>
  saved.url === form.url.trim();

/** A saved secret goes only to the URL that it was typed for, and as the same kind of login. */
export const keepsSecret = (saved: ConnectionSettings, form: ConnectionSettings): boolean =>
  hasSameUrl(saved, form) && saved.login === form.login;
