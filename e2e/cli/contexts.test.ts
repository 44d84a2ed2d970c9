import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sinkbench } from '../support/command';
import { makeCertificates, makeUserKey } from '../support/credentials';
import { serverForTest } from '../support/engine';
import { scratchFolder } from '../support/scratch-folder';
import { addStream } from '../support/streams';

const job = `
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

test('a feature that is not supported is named, and the run goes on', async () => {
  const server = await serverForTest();
  await addStream(server.tcpUrl);
  const run = await runWith({ url: server.tcpUrl, jetstream_api_prefix: 'other', creds: 'op://vault/item' });
  expect(run.code).toBe(0);
  expect(run.stderr).toContain('sets jetstream_api_prefix, creds from op, which Sinkbench does not support');
});

test.each([
  [{ url: 'nats://127.0.0.1:1', socks_proxy: '127.0.0.1:1' }, 'unsupported-context', 'socks_proxy'],
  [{ url: 'nats://127.0.0.1:1', creds: '~/gone.creds' }, 'login-file', 'gone.creds, does not exist'],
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
