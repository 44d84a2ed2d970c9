// Each context here lists a server's streams. Where the nats command is installed, it must do so with the same context.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench, startProgram } from '../support/command';
import { importedJetStream, makeCertificates, makeOperator, makeUserKey } from '../support/credentials';
import { serverForTest } from '../support/engine';
import { scratchFolder } from '../support/scratch-folder';

const hasNats = spawnSync('nats', ['--version']).status === 0;
const data = (text: string) => `data:;base64,${btoa(text)}`;

/** The files lie in the folder that both commands start in, which `$HERE` names too. */
async function expectAllToConnect(contexts: object[], files = {}, variables = {}) {
  for (const context of contexts) {
    const cwd = scratchFolder({ 'nats/context/it.json': JSON.stringify(context), ...files });
    // The nats command would let these override the context.
    const overrides = Object.keys(process.env).filter((name) => name.startsWith('NATS_'));
    const unset = Object.fromEntries(overrides.map((name) => [name, undefined]));
    const options = { cwd, env: { ...unset, XDG_CONFIG_HOME: cwd, HERE: cwd, ...variables } };
    const [ours, theirs] = await Promise.all([
      sinkbench(['read', '--context', 'it'], options),
      hasNats && startProgram('nats', ['--context', 'it', 'stream', 'ls'], options).ended,
    ]);
    const label = JSON.stringify(context).slice(0, 200);
    expect.soft(ours, label).toMatchObject({ code: 0, stdout: '0 streams.\n', stderr: '' });
    if (theirs) expect.soft(theirs, `nats with ${label}`).toMatchObject({ code: 0, stderr: '' });
  }
}

test('a password is written out, or comes from a variable, a file or a data URL, and wins over other logins', async () => {
  const { tcpUrl: url } = await serverForTest({
    config: 'authorization { user: ann, password: "s3:$HERE " }',
  });
  const password = 's3:$HERE ';
  await expectAllToConnect(
    [
      { url, user: 'ann', password, creds: 'gone.creds', nkey: 'env://NOT_SET', user_jwt: 'op://vault/item' },
      { url, user: 'ann', password: 'env://SECRET' },
      { url, user: 'ann', password: 'FILE://$HERE/secret' },
      { url, user: 'ann', password: data(`${password}\n`) },
      {
        URL: url,
        User: 'ann',
        Password: password,
        token: null,
        windows_cert_match_by: 'subject',
        color_scheme: 'red',
      },
    ],
    { secret: `${password}\r\n` },
    { SECRET: password },
  );
});

test('a token comes from a variable or a file, and a URL without a scheme follows a WebSocket URL', async () => {
  const { tcpUrl: url, wsPort } = await serverForTest({ config: 'authorization { token: s3cret }' });
  const down = await serverForTest();
  await down.kill();
  await expectAllToConnect(
    [
      { url, token: 'env://SECRET', password: 'env://NOT_SET' },
      { url: `${down.wsUrl}, 127.0.0.1:${wsPort}`, token: 'file://secret' },
    ],
    { secret: 's3cret\n' },
    { SECRET: 's3cret' },
  );
});

test('an nkey comes from a file, a variable or a data URL, and gives way to a login in the URL', async () => {
  const [{ publicKey, seed }, stranger] = [makeUserKey(), makeUserKey()];
  const users = `{ nkey: ${publicKey} }, { user: ann, password: p }`;
  const { tcpUrl: url } = await serverForTest({
    config: `authorization { timeout: 30, users = [${users}] }`,
  });
  await expectAllToConnect(
    [
      { url, nkey: 'file://${HERE}/seed' },
      { url, nkey: 'env://SEED' },
      { url, nkey: data(seed) },
      { url: url.replace('//', '//ann:p@'), nkey: data(stranger.seed) },
    ],
    { seed: `# before: ${stranger.seed}\n${seed}` },
    { SEED: seed },
  );
});

test('a JWT comes in a .creds file however that ends, beside its seed, or alone as a bearer token', async () => {
  const { config, creds, userJwt, seed } = makeOperator();
  const { tcpUrl: url, wsUrl } = await serverForTest({ config });
  await expectAllToConnect(
    [
      { url, creds: 'cut.creds', nkey: 'gone.nk' },
      { url: wsUrl, creds: 'windows.creds' },
      { url, creds: 'env://CREDS' },
      { url, creds: data(creds) },
      { url, user_jwt: userJwt(), user_seed: 'file://seed' },
      { url: wsUrl, user_jwt: userJwt({ bearer_token: true }) },
    ],
    {
      'cut.creds': creds.trimEnd(),
      'windows.creds': creds.trimEnd().replaceAll('\n', '\r\n'),
      seed: `${seed}\n`,
    },
    { CREDS: creds },
  );
});

test('a ca may be the root, the intermediate or the certificate itself, and turns ws:// into TLS', async () => {
  const { ca, intermediate, cert, settings } = makeCertificates();
  const { tcpUrl: url, wsUrl } = await serverForTest(settings());
  const leaf = cert.replace(intermediate, '');
  await expectAllToConnect(
    [
      { url, ca: 'intermediate' },
      { url, ca: 'leaf' },
      { url: wsUrl, ca: 'ca' },
      { url: wsUrl, ca: 'file://intermediate' },
    ],
    { ca, intermediate, leaf },
  );
});

// On macOS and Windows, Go asks the system and does not read these variables.
test.runIf(process.platform === 'linux')(
  'without a ca, SSL_CERT_FILE and SSL_CERT_DIR are trusted',
  async () => {
    const { ca, settings } = makeCertificates();
    const { tcpUrl: url, wsUrl } = await serverForTest(settings());
    const files = { 'trusted/ca.pem': ca };
    await expectAllToConnect([{ url }, { url: wsUrl.replace('ws:', 'wss:') }], files, {
      SSL_CERT_FILE: 'trusted/ca.pem',
    });
    await expectAllToConnect([{ url }], files, { SSL_CERT_DIR: 'gone:trusted' });
  },
);

test('tls_first reaches a server with handshake_first', async () => {
  const { ca, cert, key, settings } = makeCertificates();
  const { tcpUrl: url } = await serverForTest({
    ...settings(true, 'handshake_first: true'),
    release: 'current',
  });
  await expectAllToConnect([{ url, tls_first: true, ca: 'ca', cert: 'cert', key: 'key' }], { ca, cert, key });
});

test("jetstream_api_prefix reaches another account's JetStream, and jetstream_domain a domain", async () => {
  const { tcpUrl: url } = await serverForTest({ config: importedJetStream, jetstream: 'domain: hub' });
  await expectAllToConnect([
    { url, user: 'guest', password: 'p', jetstream_api_prefix: 'far', inbox_prefix: 'mine' },
    { url, user: 'owner', password: 'p', jetstream_domain: 'hub' },
  ]);
});

test('--context takes the path of a JSON file too', async () => {
  const { tcpUrl: url } = await serverForTest();
  const cwd = scratchFolder({ 'ci.json': JSON.stringify({ url }) });
  const read = await sinkbench(['read', '--context', join(cwd, 'ci.json')], {
    env: { XDG_CONFIG_HOME: cwd },
  });
  expect(read).toMatchObject({ code: 0, stdout: '0 streams.\n' });
});
