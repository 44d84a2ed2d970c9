// Turns a context into the target that the nats command would connect to, or refuses it and names the setting.
import type { Target } from '../../../../shared/run/target';
import type { ContextKey, NatsContext } from './read';
import { readSecret, unsupported } from './reference';

export const defaultUrl = 'nats://127.0.0.1:4222';

/** The nats command uses the first of these that a context has, and a token beside it. */
const logins = [['user', 'password'], ['creds'], ['nkey'], ['user_jwt', 'user_seed']] as const;

/** The keys of the login and of TLS that the context sets and that take effect. */
export function loginKeysOf({ settings }: NatsContext): ContextKey[] {
  const login = logins.find(([first]) => settings[first]) ?? [];
  return [...login, ...(['token', 'ca', 'cert', 'key'] as const)].filter((key) => settings[key]);
}

/** Throws when the context needs what Sinkbench lacks. Without it, a login could reach the wrong server or account. */
export function urlOfContext({ name, settings }: NatsContext): string {
  const { url = defaultUrl, nsc, user, creds } = settings;
  if (settings.socks_proxy)
    throw unsupported(
      name,
      'socks_proxy',
      'Forward a local port to the server, as ssh -L does, and use a context with that url and no socks_proxy.',
    );
  if (settings.windows_cert_store)
    throw unsupported(
      name,
      'windows_cert_store',
      'Export the certificate and its key as PEM, and set cert and key in its place.',
    );
  // nsc supplies only the url and the creds that the context itself leaves out.
  if (nsc && !(settings.url && (user ?? creds)))
    throw unsupported(
      name,
      'nsc',
      'Run nsc generate profile with that value. Set the url of the context to the service that it prints, and creds to its user_creds.',
    );
  // After a WebSocket URL, one without a scheme is a WebSocket URL too.
  const scheme = /^\s*(wss?:\/\/)/i.exec(url)?.[1];
  return scheme ? url.replace(/,\s*(?=[\w.:[\]-]+\s*(?:,|$))/g, `,${scheme}`) : url;
}

export function targetOfContext(context: NatsContext): Target {
  const { name, settings, tlsFirst } = context;
  const url = urlOfContext(context);
  const used = loginKeysOf(context);
  const secret = (key: ContextKey): string | undefined =>
    used.includes(key) ? readSecret(name, key, settings[key] ?? '') : undefined;
  return {
    url,
    username: settings.user,
    password: secret('password'),
    token: secret('token'),
    creds: secret('creds'),
    userJwt: secret('user_jwt'),
    nkeySeed: secret('nkey') ?? secret('user_seed'),
    tls: { ca: secret('ca'), cert: secret('cert'), key: secret('key') },
    tlsFirst,
    domain: settings.jetstream_domain,
    apiPrefix: settings.jetstream_domain ? undefined : settings.jetstream_api_prefix?.replace(/\.$/, ''),
    inboxPrefix: settings.inbox_prefix,
  };
}
