import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench } from '../support/command';
import { importedJetStream, makeCertificates, makeUserKey } from '../support/credentials';
import { clientForTest, serverForTest } from '../support/engine';
import { scratchFolder } from '../support/scratch-folder';
import { addStream } from '../support/streams';

const job = `
env {}
source { FakeSource { schema { fields { n = int } }, rows = [{ kind = INSERT, fields = [1] }] } }
sink { NatsJetStream { url = "nats://127.0.0.1:1", token = of-the-job, subject = orders.new } }`;

function runWith(context: object | string, files = {}, flags = ['--context', 'staging']) {
  const text = typeof context === 'string' ? context : JSON.stringify(context);
  const home = scratchFolder({ 'job.conf': job, '.config/nats/context/staging.json': text, ...files });
  const env = { HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: '' };
  return sinkbench(['run', join(home, 'job.conf'), '--json', ...flags], { env });
}

test("a context's server and login take the place of the job's", async () => {
  const server = await serverForTest({ config: 'authorization { user: ann, password: s3cret }' });
  await addStream(server.tcpUrl, {}, { user: 'ann', pass: 's3cret' });
  const run = await runWith({
    url: server.tcpUrl,
    user: 'ann',
    password: 's3cret',
    nsc: '',
    tls_first: false,
  });
  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(run.lines('ack')).toMatchObject([{ outcome: 'stored', stream: 'ORDERS' }]);
});

test('a context names its nkey and certificates by path, from the home folder too', async () => {
  const [certificates, user] = [makeCertificates(), makeUserKey()];
  const tls = certificates.settings(true);
  const config = `${tls.config}\nauthorization { timeout: 30, users = [{ nkey: ${user.publicKey} }] }`;
  const server = await serverForTest({ ...tls, config });
  const { ca, cert, key } = certificates;
  const run = await runWith(
    { url: server.tcpUrl, nkey: '~/nkey', ca: '~/ca', cert: '~/cert', key: '~/key' },
    { ca, cert, key, nkey: `# a comment\n${user.seed}\n` },
  );
  expect(run.lines('ack')).toMatchObject([{ error: { code: 'no-stream' } }]);
});

test('a key that Sinkbench does not know is named, and the run goes on', async () => {
  const server = await serverForTest();
  await addStream(server.tcpUrl);
  const run = await runWith({ url: server.tcpUrl, from_the_future: 'on' });
  expect(run.code).toBe(0);
  expect(run.stderr).toContain('sets from_the_future, which Sinkbench does not know');
});

test("with jetstream_api_prefix, a row that an import takes to another account's stream is verified there", async () => {
  const server = await serverForTest({ config: importedJetStream });
  await addStream(server.tcpUrl, {}, { user: 'owner', pass: 'p' });
  const context = { url: server.tcpUrl, user: 'guest', password: 'p', jetstream_api_prefix: 'far' };
  const run = await runWith(context, {}, ['--context', 'staging', '--verify']);
  expect(run.code).toBe(0);
  expect(run.stdout).toContain('"verify');
  const wrong = await runWith({ ...context, jetstream_api_prefix: 'near' }, {}, [
    '--context',
    'staging',
    '--verify',
  ]);
  expect(wrong.code).not.toBe(0);
  expect(wrong.stdout).toContain('jetstream_api_prefix');
});

test('read lists the streams of a user who may not list their consumers', async () => {
  const users = '{ user: ann, password: p, permissions { publish { deny: "$JS.API.CONSUMER.LIST.>" } } }';
  const server = await serverForTest({ config: `authorization { users = [${users}] }` });
  await addStream(server.tcpUrl, {}, { user: 'ann', pass: 'p' });
  const client = await clientForTest(server.tcpUrl, { user: 'ann', pass: 'p' });
  await (
    await client.jetstreamManager()
  ).consumers.add('ORDERS', { durable_name: 'worker', ack_policy: 'explicit' });
  const read = (...flags) => sinkbench(['read', '--url', server.tcpUrl.replace('//', '//ann:p@'), ...flags]);
  const [json, text] = await Promise.all([read('--json'), read()]);
  expect(json.lines('stream')).toMatchObject([{ name: 'ORDERS', consumers: null }]);
  expect(text).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1, not listed'),
    stderr: expect.stringContaining('$JS.API.CONSUMER.LIST.ORDERS'),
  });
});

test.each([
  [{ url: 'nats://127.0.0.1:1', socks_proxy: '127.0.0.1:1' }, 'unsupported-context', 'socks_proxy'],
  [{ url: 'nats://127.0.0.1:1', creds: '~/gone.creds' }, 'login-file', 'gone.creds, does not exist'],
  [{ url: 'nats://127.0.0.1:1', nsc: 'nsc://op/account/user' }, 'unsupported-context', 'sets nsc'],
  [{ url: 'nats://127.0.0.1:1', token: 'op://vault/item' }, 'unsupported-context', 'token from op://'],
  [{ url: 'nats://127.0.0.1:1', creds: 'nsc://op/account/user' }, 'unsupported-context', 'creds from nsc://'],
  [{ url: 'nats://127.0.0.1:1', windows_cert_store: 'user' }, 'unsupported-context', 'windows_cert_store'],
  [{ url: 'nats://127.0.0.1:1', token: 'env://NOT_SET' }, 'bad-context', 'token from the variable NOT_SET'],
  [{ url: 'nats://127.0.0.1:1', token: 'file://~/gone' }, 'login-file', 'token file'],
  [{ url: 'nats://127.0.0.1:1', tls_first: 'yes' }, 'bad-context', 'tls_first'],
  [{ url: 4222 }, 'bad-context', 'url that is not text'],
  ['{"password": s3cret}', 'bad-context', 'not valid JSON'],
])('the context %j is refused with its cause', async (context, code, words) => {
  const run = await runWith(context);
  expect(run.code).toBe(2);
  expect(run.lines('error')).toMatchObject([{ error: { code, message: expect.stringContaining(words) } }]);
  expect(run.stdout + run.stderr).not.toContain('s3cret');
});

test('an unknown context is answered with those that exist', async () => {
  const run = await runWith({}, {}, ['--context', '../staging']);
  expect(run.code).toBe(2);
  expect(run.stderr).toContain('Use one of: staging.');
});
