// Logins that sign the server's challenge: a .creds file, a user JWT, or an nkey seed.
import type { Authenticator } from 'nats';
import { FailureError } from '../../../../shared/run/failure';
import type { Target } from '../../../../shared/run/target';
import { jsonObjectOf } from '../reply';

/** Each of the two clients has its own copy of these. */
export interface Authenticators {
  jwtAuthenticator(jwt: string, seed?: Uint8Array): Authenticator;
  nkeyAuthenticator(seed: Uint8Array): Authenticator;
}

// Both are found by their shape. The clients' reader of .creds files insists on line ends that the nats command does not.
const jwtIn = (text = ''): string | undefined => /^\s*(ey[\w=-]+\.[\w=-]+\.[\w=-]+)\s*$/m.exec(text)?.[1];
const seedIn = (text = ''): string | undefined =>
  (/^\s*(S[UAO][A-Z2-7]{56})\s*$/m.exec(text) ?? /\b(SU[A-Z2-7]{56})\b/.exec(text))?.[1];

function unreadable(what: string): FailureError {
  return new FailureError({
    code: 'bad-login-key',
    message: `The ${what} cannot be read.`,
    next: 'Give it whole, as it was issued. A JWT starts with ey, and a user seed with SU.',
  });
}

export function authenticatorsOf(
  { creds, userJwt, nkeySeed }: Target,
  library: Authenticators,
): Authenticator[] {
  const [jwtText, seedText] = [creds || userJwt, creds || nkeySeed];
  const [jwt, seed] = [jwtIn(jwtText), seedIn(seedText)];
  const seedName = creds ? '.creds file' : userJwt ? 'user_seed' : 'nkey seed';
  if (jwtText && !jwt) throw unreadable(creds ? '.creds file' : 'user_jwt');
  if (seedText && !seed) throw unreadable(seedName);
  const seedBytes = seed === undefined ? undefined : Buffer.from(seed);
  // A JWT without a seed is a bearer token.
  const sign = jwt
    ? library.jwtAuthenticator(jwt, seedBytes)
    : seedBytes && library.nkeyAuthenticator(seedBytes);
  try {
    // The clients sign only once they have a socket, where a wrong checksum would pass for a network fault.
    sign?.('nonce');
  } catch {
    throw unreadable(seedName);
  }
  return sign ? [sign] : [];
}

/** What the dates in the target's JWT say against it. A server that refuses a JWT does not say why. */
export function jwtDateProblem({ creds, userJwt }: Target): string | undefined {
  const claims = jwtIn(creds || userJwt)?.split('.')[1] ?? '';
  const { exp, nbf } = jsonObjectOf(Buffer.from(claims, 'base64url')) ?? {};
  const dateOf = (seconds: unknown): Date => new Date(Number(seconds || NaN) * 1000);
  const [end, start, now] = [dateOf(exp), dateOf(nbf), new Date()];
  const text = (date: Date): string => date.toISOString().replace('.000', '');
  if (end < now) return `expired at ${text(end)}`;
  return start > now ? `is not valid before ${text(start)}` : undefined;
}
