import type { NatsError } from 'nats';
import type { Failure } from '../../../../shared/run/failure';
import type { Target } from '../../../../shared/run/target';
import { isWebSocket, type Address } from '../address';
import { jwtDateProblem } from './authenticator';
import { connectTimeoutMs } from './client';
import { tlsDemands } from './tls';
import type { Transcript } from './transcript';

export function wrongScheme(address: Address, spoken: string, schemes: string): Failure {
  return {
    code: 'wrong-scheme',
    message: `The port of ${address.url} speaks ${spoken}, so ${address.scheme}:// does not fit it.`,
    next: `Use ${schemes} with this port, or the server's port for ${address.scheme}://.`,
  };
}

export function tlsFirstNeeded({ url }: Address): Failure {
  return {
    code: 'tls-first',
    message: `The server at ${url} does not greet, but takes a TLS handshake, as a server with handshake_first does.`,
    next: 'Use a context that sets tls_first, or a saved connection with "TLS handshake first". A URL cannot ask for it.',
  };
}

/** The server hung up, and gave this reason. */
export function serverRefusal({ url }: Address, reason: string): Failure {
  return {
    code: 'connect-failed',
    message: `The server at ${url} refused the connection: ${reason}.`,
    next: /maximum.*connections/i.test(reason)
      ? `Close other clients, or raise ${/account/i.test(reason) ? "the account's" : "the server's"} max_connections.`
      : "Look in the server's log.",
  };
}

/** Names the cause of an error from a socket, from TLS or from either client. */
export function connectFailure(
  error: unknown,
  address: Address,
  target: Target,
  { refusal, hasGreeting }: Transcript,
): Failure {
  const { url } = address;
  const { code, message } = causeOf(error);
  const sign = `${code} ${message} ${refusal ?? ''}`;
  const demands = tlsDemands(target);

  if (/authorization.violation|authentication.(expired|revoked)/i.test(sign))
    return loginFailure(address, target, sign);
  if (refusal) return serverRefusal(address, refusal);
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
    if (target.tlsFirst && !isWebSocket(address) && !hasGreeting) {
      return {
        code: 'tls-first',
        message: `The server at ${url} greets before TLS, but the connection sets tls_first. No credentials were sent.`,
        next: 'Turn off tls_first ("TLS handshake first" in a saved connection), or set handshake_first in the server\'s tls block.',
      };
    }
    const asked = demands.join(', ') || 'its greeting';
    return {
      code: 'tls-not-offered',
      message: `The server at ${url} does not offer TLS on this port, so no credentials were sent. TLS is asked for by ${asked}.`,
      next: `Turn TLS on at the server. If plain text will do, use ${isWebSocket(address) ? 'ws' : 'nats'}:// alone, without certificates.`,
    };
  }
  if (code.startsWith('HPE_')) return wrongScheme(address, 'plain NATS', 'nats:// or tls://');
  const httpStatus = /Unexpected server response: (\d+)/.exec(message)?.[1];
  if (httpStatus) return upgradeRefused(address, Number(httpStatus));
  // TLS 1.3 refuses a client after the handshake, and the reset may overtake the alert that says why.
  const triedTls =
    demands.length > 0 && (hasGreeting ? !isWebSocket(address) : isWebSocket(address) || target.tlsFirst);
  const wasDropped = triedTls && /ECONNRESET|EPIPE/.test(code) && !message.includes('before secure');
  if (wasDropped || /alert.(bad.certificate|certificate|unknown.ca|decrypt)/i.test(sign)) {
    return {
      code: 'client-certificate',
      message: `The server at ${url} ${wasDropped ? 'hung up, as it does without an acceptable' : target.tls?.cert && target.tls.key ? 'refused the' : 'requires a'} client certificate.`,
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
      next: certificateAdvice(code, target),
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

function upgradeRefused({ url }: Address, status: number): Failure {
  let next = "Check the URL's path. A proxy in between must pass on the Upgrade and Connection headers.";
  if (status >= 500) next = "Check that the proxy in between reaches the server's WebSocket port.";
  else if (status === 401 || status === 403)
    next = 'Check the access rules of the server and of any proxy in between.';
  else if (status >= 300 && status < 400)
    next = 'A login follows no redirect. Use the URL that it leads to, as ws:// or wss://.';
  return {
    code: 'connect-failed',
    message: `${url} answered HTTP ${status} in place of opening a WebSocket.`,
    next,
  };
}

function certificateAdvice(code: string, target: Target): string {
  if (code.includes('ALTNAME')) return 'Use a host name that the certificate lists.';
  if (/EXPIRED|NOT_YET_VALID/.test(code)) return "Renew the certificate, or correct this machine's clock.";
  return target.tls?.ca
    ? "The connection's ca did not sign it. Give the CA that did as PEM, with any intermediate that the server does not send."
    : 'Give the connection the CA that signed it, or name that file in SSL_CERT_FILE.';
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
    (target.userJwt && 'user JWT') ||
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
  const dateProblem = jwtDateProblem(target);
  if (dateProblem) {
    return {
      code: 'auth-failed',
      message: `The server at ${address.url} refused the ${given}. The JWT ${dateProblem}.`,
      next: 'Have new credentials issued for this user.',
    };
  }
  return {
    code: 'auth-failed',
    message: `The server at ${address.url} refused the ${given}${/expired/i.test(sign) ? ' as expired' : ''}.`,
    next: 'Check the credentials, and that the server expects this kind.',
  };
}
