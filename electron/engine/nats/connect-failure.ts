import type { NatsError } from 'nats';
import type { Failure } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { Address } from './address';
import { connectTimeoutMs } from './client';

export function wrongScheme(address: Address, spoken: string, schemes: string): Failure {
  return {
    code: 'wrong-scheme',
    message: `The port of ${address.url} speaks ${spoken}, so ${address.scheme}:// does not fit it.`,
    next: `Use ${schemes} with this port, or the server's port for ${address.scheme}://.`,
  };
}

/** Names the cause of an error from a socket, from TLS or from either client. */
export function connectFailure(error: unknown, address: Address, target: Target): Failure {
  const { url } = address;
  const { code, message } = causeOf(error);
  const sign = `${code} ${message}`;

  if (/AUTHORIZATION_VIOLATION|_EXPIRED.*authentication/i.test(sign))
    return loginFailure(address, target, sign);
  if (/BAD_CREDS|nkey|seed/i.test(sign) && (target.creds || target.nkeySeed)) {
    return {
      code: 'bad-login-key',
      message: `The ${target.creds ? '.creds file' : 'nkey seed'} cannot be read.`,
      next: 'Give the whole file as it was issued. A user seed starts with SU.',
    };
  }
  if (code === 'ECONNREFUSED') {
    return {
      code: 'connection-refused',
      message: `Nothing is listening at ${url}.`,
      next: 'Start the server, check the host and port, or use the sandbox.',
    };
  }
  if (/ENOTFOUND|EAI_AGAIN/.test(sign)) {
    return {
      code: 'unknown-host',
      message: `The host name of ${url} cannot be resolved.`,
      next: 'Check its spelling and your network, or use the sandbox.',
    };
  }
  if (/SERVER_OPT_NA|wrong.version.number|packet.length.too.long/i.test(sign)) {
    return {
      code: 'tls-not-offered',
      message: `The server at ${url} does not offer TLS on this port, so no credentials were sent.`,
      next: `Turn TLS on at the server, or use ${address.scheme === 'wss' ? 'ws' : 'nats'}:// without certificates if plain text will do.`,
    };
  }
  if (code.startsWith('HPE_')) return wrongScheme(address, 'plain NATS', 'nats:// or tls://');
  if (address.scheme === 'ws' && sign.includes('response: 400')) return wrongScheme(address, 'TLS', 'wss://');
  // TLS 1.3 refuses a client after the handshake, and the reset may overtake the alert that says why.
  const isSecure = address.scheme === 'tls' || address.scheme === 'wss' || target.tls?.ca;
  const wasDropped = isSecure && /ECONNRESET|EPIPE/.test(code) && !message.includes('before secure');
  if (wasDropped || /alert.(bad.certificate|certificate|unknown.ca|decrypt)/i.test(sign)) {
    return {
      code: 'client-certificate',
      message: `The server at ${url} ${wasDropped ? 'hung up, as it does without an acceptable' : target.tls?.cert ? 'refused the' : 'requires a'} client certificate.`,
      next: 'Give the connection a certificate and key signed by a CA that the server trusts.',
    };
  }
  if (/ERR_OSSL|PEM routines|key values mismatch/.test(sign)) {
    return {
      code: 'bad-login-key',
      message: 'The client certificate and its key cannot be read, or do not belong together.',
      next: 'Give both as unencrypted PEM.',
    };
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return {
      code: 'untrusted-certificate',
      message: `The certificate of ${url} is not trusted: ${message}.`,
      next: 'Give the connection the CA that signed it, and use a host name that the certificate lists.',
    };
  }
  if (/TIMEOUT|ETIMEDOUT/.test(code)) {
    return {
      code: 'connect-timeout',
      message: `No NATS server answered at ${url} within ${connectTimeoutMs / 1000} s.`,
      next: 'Check the host, the port and any firewall, and that the server is not stalled.',
    };
  }
  return {
    code: 'connect-failed',
    message: `Cannot connect to ${url}: ${message}.`,
    next: "Check that this is a NATS port, and look in the server's log.",
  };
}

function causeOf(error: unknown): { code: string; message: string } {
  const { code = '', message = '', chainedError } = (error ?? {}) as Partial<NatsError>;
  if (code === 'TLS' && chainedError) return causeOf(chainedError);
  if (code !== 'CONNECTION_REFUSED') return { code, message: message || 'the server closed the connection' };
  // The client says this of any socket that closes early, and keeps the real error, if there was one, beneath.
  return chainedError && 'code' in chainedError
    ? causeOf(chainedError)
    : { code: 'ECONNRESET', message: 'the server closed the connection' };
}

function loginFailure(address: Address, target: Target, sign: string): Failure {
  const { token, username } = { ...target, ...address.login };
  const given =
    (target.creds && '.creds file') ||
    (target.nkeySeed && 'nkey') ||
    (token && 'token') ||
    (username && 'user name and password');
  if (!given) {
    return {
      code: 'auth-required',
      message: `The server at ${address.url} requires credentials, and none were given.`,
      next: 'Set token, or username and password, or use a connection that has credentials.',
    };
  }
  return {
    code: 'auth-failed',
    message: `The server at ${address.url} refused the ${given}${/expired/i.test(sign) ? ' as expired' : ''}.`,
    next: 'Check the credentials, and that the server expects this kind.',
  };
}
