import { FailureError } from '../../../shared/run/failure';

const defaultPorts = { nats: 4222, tls: 4222, ws: 80, wss: 443 };

type Scheme = keyof typeof defaultPorts;

export interface Address {
  readonly scheme: Scheme;
  /** An IPv6 address has no brackets here. */
  readonly host: string;
  readonly port: number;
  /** Without credentials or query, so it may be shown. */
  readonly url: string;
  /** A WebSocket gateway may want one. Empty, or starts with `?`. */
  readonly query: string;
  readonly login: { readonly username?: string; readonly password?: string; readonly token?: string };
}

export const isWebSocket = ({ scheme }: Address): boolean => scheme === 'ws' || scheme === 'wss';

/** Reads one URL or several with commas. An error never quotes the text, which may hold a password. */
export function parseAddresses(urls: string): Address[] {
  const parts = urls.split(',').flatMap((part) => part.trim() || []);
  if (parts.length === 0) throw badUrl('The server URL is empty.');
  // Taken as a list, the first half of such a password would be dialled and shown as a port.
  if (urls.includes('://') && parts.some((part) => part.includes('@') && !part.includes('://')))
    throw badUrl('The server URL has a comma in its credentials.');
  return parts.map((part, index) =>
    parseAddress(part, parts.length > 1 ? `Server URL ${index + 1} of ${parts.length}` : 'The server URL'),
  );
}

function parseAddress(text: string, name: string): Address {
  const prefix = /^([a-z][a-z0-9+.-]*):\/\//i.exec(text);
  const scheme = prefix?.[1]?.toLowerCase() ?? 'nats';
  if (!isScheme(scheme)) throw badUrl(`${name} does not start with nats://, tls://, ws:// or wss://.`);
  const rest = text.slice(prefix?.[0].length ?? 0);
  const at = rest.lastIndexOf('@');
  const place = /^(\[[\da-f:.]+\]|[\p{L}\p{N}._-]+)(?::(\d+))?(\/[^\s?#]*)?(\?[^\s#]*)?$/iu.exec(
    rest.slice(at + 1),
  );
  if (!place?.[1] || !URL.canParse(`ws://${place[1]}`)) throw badUrl(`${name} has no valid host and port.`);
  const port = place[2] === undefined ? defaultPorts[scheme] : Number(place[2]);
  if (port < 1 || port > 65535) throw badUrl(`${name} has a port outside 1 to 65535.`);
  const path = scheme.startsWith('ws') && place[3] !== '/' ? (place[3] ?? '') : '';
  return {
    scheme,
    host: place[1].replace(/^\[|\]$/g, ''),
    port,
    url: `${scheme}://${place[1]}:${port}${path}`,
    query: place[4] ?? '',
    login: at > 0 ? loginOf(rest.slice(0, at)) : {},
  };
}

function isScheme(text: string): text is Scheme {
  return Object.hasOwn(defaultPorts, text);
}

function loginOf(userInfo: string): Address['login'] {
  const colon = userInfo.indexOf(':');
  if (colon < 0) return { token: unescaped(userInfo) };
  return { username: unescaped(userInfo.slice(0, colon)), password: unescaped(userInfo.slice(colon + 1)) };
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A lone percent sign stands for itself.
    return text;
  }
}

function badUrl(message: string): FailureError {
  const next = 'Write it as nats://host:4222 or ws://host:8080. In a password, write a comma as %2C.';
  return new FailureError({ code: 'bad-url', message, next });
}
