import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nkeys } from 'nats';
import { scratchFolder } from './scratch-folder';

/** A fresh CA and a certificate that an intermediate of it signed, good for a server at `names` and for a client. */
export function makeCertificates(names = 'IP:127.0.0.1', folder = scratchFolder()) {
  writeFileSync(join(folder, 'openssl.cnf'), '[req]\ndistinguished_name = name\n[name]\n');
  const create = (name: string, ...more: string[]) => {
    const request = `req -config openssl.cnf -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2`;
    const files = `-subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync('openssl', [...`${request} ${files}`.split(' '), ...more], { cwd: folder, stdio: 'pipe' });
  };
  create('ca', '-addext', 'basicConstraints=critical,CA:TRUE');
  create('intermediate', '-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=critical,CA:TRUE');
  create(
    'leaf',
    '-CA',
    'intermediate.pem',
    '-CAkey',
    'intermediate.key',
    '-addext',
    `subjectAltName=${names}`,
  );
  const text = (name: string) => readFileSync(join(folder, name), 'utf8');
  appendFileSync(join(folder, 'leaf.pem'), text('intermediate.pem'));
  const path = (name: string) => JSON.stringify(join(folder, name));
  return {
    ca: text('ca.pem'),
    intermediate: text('intermediate.pem'),
    cert: text('leaf.pem'),
    key: text('leaf.key'),
    /** Settings for TLS on both of a server's ports. With `verify` it demands a client certificate. `more` joins the NATS port's block. */
    settings(verify = false, more = '') {
      const files = `cert_file: ${path('leaf.pem')}, key_file: ${path('leaf.key')}, ca_file: ${path('ca.pem')}`;
      const shared = `${files}, verify: ${verify}, timeout: 20`;
      return { config: `tls { ${shared}\n${more} }`, websocket: `tls { ${shared} }` };
    },
  };
}

export function makeUserKey() {
  const pair = nkeys.createUser();
  return { publicKey: pair.getPublicKey(), seed: Buffer.from(pair.getSeed()).toString() };
}

/** The configuration of a server that trusts a fresh operator, and the `.creds` file of a user with JetStream. */
export function makeOperator() {
  const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const jwt = (issuer, sub: string, claims: object, dates = {}) => {
    const body = {
      iat: 1,
      ...dates,
      iss: issuer.getPublicKey(),
      name: 'test',
      sub,
      nats: { ...claims, version: 2 },
    };
    const signed = `${encode({ typ: 'JWT', alg: 'ed25519-nkey' })}.${encode(body)}`;
    return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`;
  };
  const [operator, system, account] = [nkeys.createOperator(), nkeys.createAccount(), nkeys.createAccount()];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const preload = (key, storage: object) => {
    const limits = { ...unlimited, conn: -1, imports: -1, exports: -1, wildcards: true, ...storage };
    return `${key.getPublicKey()}: "${jwt(operator, key.getPublicKey(), { type: 'account', limits })}"`;
  };
  const user = makeUserKey();
  const section = (name: string, text: string) =>
    `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n\n`;
  const userJwt = (claims = {}, dates = {}) =>
    jwt(account, user.publicKey, { type: 'user', ...unlimited, ...claims }, dates);
  const credsWith = (dates = {}) =>
    section('NATS USER JWT', userJwt({}, dates)) + section('USER NKEY SEED', user.seed);
  return {
    config: `
      operator: "${jwt(operator, operator.getPublicKey(), { type: 'operator' })}"
      system_account: ${system.getPublicKey()}
      authorization { timeout: 30 }
      resolver: MEMORY
      resolver_preload { ${preload(system, {})}, ${preload(account, { disk_storage: -1, streams: -1 })} }`,
    creds: credsWith(),
    credsWith,
    userJwt,
    seed: user.seed,
  };
}

/** The user `owner` has JetStream. The user `guest` reaches its API under `far`, and publishes `orders.>` to it. */
export const importedJetStream = `accounts {
  OWNER { jetstream: enabled, users = [{ user: owner, password: p }]
    exports = [{ service: "$JS.API.>" }, { service: "orders.>" }] }
  GUEST { users = [{ user: guest, password: p }]
    imports = [
      { service { account: OWNER, subject: "$JS.API.>" }, to: "far.>" }
      { service { account: OWNER, subject: "orders.>" } }
    ] }
}`;
