import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'nats';
import { expect, test, type AppWindow } from '../support/app-window';
import { makeCertificates, makeOperator } from '../support/credentials';

const job = `
source { FakeSource { schema { fields { n = int } }, rows = [{ kind = INSERT, fields = [1] }] } }
sink { NatsJetStream { url = "nats://127.0.0.1:1", subject = orders.new } }`;

async function startStaging(server) {
  const staging = await server({ config: 'server_name: staging-1\nauthorization { token: s3cret }' });
  const client = await connect({ servers: staging.tcpUrl, token: 's3cret' });
  await (await client.jetstreamManager()).streams.add({ name: 'ORDERS', subjects: ['orders.>'] });
  await client.close();
  return staging;
}

const dialogOf = (ui: AppWindow) => ui.page.getByRole('dialog', { name: 'Connections' });
const field = (ui: AppWindow, name: string) =>
  dialogOf(ui).getByLabel(name, { exact: true }).and(ui.page.locator('input'));

async function fillIn(ui: AppWindow, url: string, login: string) {
  await ui.menu('connections');
  await field(ui, 'Name').fill('Staging');
  await field(ui, 'URL').fill(url);
  await ui.page.getByRole('button', { name: /Login$/ }).click();
  await ui.page.getByRole('option', { name: login }).click();
}

async function expectTest(ui: AppWindow, words: string | RegExp) {
  await ui.button('Test').click();
  await expect(dialogOf(ui)).toContainText(words);
}

function writeContext(home: string, name: string, keys: object) {
  const folder = join(home, 'config/nats/context');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(keys));
  return join(folder, `${name}.json`);
}

/** All that the main process sends to a page that has just loaded. */
async function allStates(ui: AppWindow) {
  return ui.page.evaluate(
    () =>
      new Promise<string>((resolve) => {
        window.sinkbench.on.state((state) => 'layout' in state && resolve(JSON.stringify(state)));
        void window.sinkbench.requests.ready();
      }),
  );
}

/** A test machine has no keyring, so this stands in for one. */
function useKeyring(ui: AppWindow, backend: string) {
  return ui.app.evaluate(({ safeStorage }, name) => {
    const flipped = (bytes: Uint8Array) => Buffer.from(bytes.map((byte) => ~byte));
    safeStorage.getSelectedStorageBackend = () => name;
    safeStorage.isAsyncEncryptionAvailable = async () => name !== 'basic_text';
    safeStorage.encryptStringAsync = async (text) => flipped(Buffer.from(text));
    safeStorage.decryptStringAsync = async (bytes) => ({ result: flipped(bytes).toString() });
  }, backend);
}

test('a saved connection is tested and published through, and its token stays in the main process', async ({
  launch,
  file,
  server,
  home,
}) => {
  const staging = await startStaging(server);
  const ui = await launch(file('job.conf', job));
  await useKeyring(ui, 'basic_text');
  await fillIn(ui, `nats://127.0.0.1:1, ${staging.wsUrl}`, 'Token');
  await expect(dialogOf(ui)).toContainText('kept in memory only');
  await field(ui, 'Token').fill('wrong');
  await expectTest(ui, 'refused the token');
  await field(ui, 'Token').fill('s3cret');
  await expectTest(ui, /Connected to staging-1, nats-server 2\.\d+.*WebSocket.*JetStream answers/);
  await ui.expectAccessible();
  await ui.button('Save and Use').click();

  await expect(ui.page.getByRole('group', { name: 'Server' })).toContainText('staging-1');
  await ui.publish();
  await ui.expectAcks('Stream', ['ORDERS']);
  expect(await ui.text()).toBe(job);
  expect(await allStates(ui)).not.toContain('s3cret');
  expect(readFileSync(join(home, 'profile/connections.json'), 'utf8')).not.toMatch(/s3cret|encrypted/);

  await ui.menu('connections');
  await expect(field(ui, 'Token')).toHaveValue('');
  await expectTest(ui, 'Connected to staging-1');
  await field(ui, 'URL').fill(staging.tcpUrl);
  await expectTest(ui, 'The saved token is not sent to a changed URL.');
  await ui.button('Save').click();
  await expect(dialogOf(ui).getByRole('alert')).toContainText('Type it again.');
  await field(ui, 'URL').fill('nats://s3cret@127.0.0.1:1');
  await expectTest(ui, 'The URL holds credentials');
  await ui.button('Close').click();

  await staging.kill();
  await expect(ui.page.getByRole('group', { name: 'Connection' })).toContainText('No connection');
  await ui.end();
  const again = await launch();
  await again.button('Not connected').click();
  await expect(again.page.getByRole('group', { name: 'Server' })).toContainText(
    'only until Sinkbench closed',
  );
});

test('with a keyring a password outlives a restart, until its connection is deleted', async ({
  launch,
  file,
  server,
  home,
}) => {
  const staging = await server({ config: 'authorization { user: ann, password: s3cret }' });
  const ui = await launch(file('job.conf', job));
  await useKeyring(ui, 'gnome_libsecret');
  await fillIn(ui, staging.tcpUrl, 'User and password');
  await field(ui, 'User').fill('ann');
  await field(ui, 'Password').fill('s3cret');
  await ui.button('Save').click();
  await expect(dialogOf(ui)).toContainText('Saved.');
  const stored = join(home, 'profile/connections.json');
  expect(readFileSync(stored, 'utf8')).not.toContain('s3cret');
  if (process.platform !== 'win32') expect(statSync(stored).mode & 0o077).toBe(0);
  await ui.end();

  const again = await launch();
  await useKeyring(again, 'gnome_libsecret');
  await again.chooseTarget(/Staging/);
  await expect(again.page.getByRole('group', { name: 'Connection' })).toContainText('Connected');
  await again.button('Connections').click();
  await again.button('Delete').click();
  await again.button('Delete for Good').click();
  await again.button('Close').click();
  await expect(again.page.getByRole('button', { name: /Target$/ })).toHaveText('Sandbox');
  expect(JSON.parse(readFileSync(stored, 'utf8')).connections).toEqual([]);
});

test('a .creds file and certificates are chosen in dialogs, and a path that was not is refused', async ({
  launch,
  file,
  server,
  home,
}) => {
  const [certificates, operator] = [makeCertificates(undefined, home), makeOperator()];
  const tls = certificates.settings(true);
  const staging = await server({ ...tls, config: `${tls.config}\n${operator.config}` });
  const ui = await launch(file('job.conf', job));
  await fillIn(ui, staging.wsUrl.replace(/^ws:/, 'wss:'), '.creds file');
  const { ca, cert, key } = certificates;
  const files = {
    '.creds file': operator.creds,
    'CA certificate': ca,
    'client certificate': cert,
    'client key': key,
  };
  for (const [name, text] of Object.entries(files)) {
    await ui.pickInFileDialog(file(`my ${name}`, text));
    await ui.button(`Choose the ${name}`).click();
    await expect(ui.button(`Choose the ${name}`)).toHaveText(`my ${name}`);
  }
  await expectTest(ui, /secure WebSocket.*JetStream answers/);
  await field(ui, 'JetStream domain').fill('hub');
  await expectTest(ui, 'No JetStream answers in the domain "hub"');

  const blank = {
    name: '',
    username: '',
    secret: '',
    domain: '',
    inboxPrefix: '',
    tlsFirst: false,
    confirmsPublishing: false,
  };
  const form = {
    ...blank,
    url: staging.tcpUrl,
    login: 'creds',
    files: { creds: file('other', operator.creds) },
  };
  const reply = await ui.page.evaluate((filled) => window.sinkbench.requests.testConnection(filled), form);
  expect(reply).toMatchObject({ failure: { code: 'secret-needed' } });
});

test('a saved connection reaches a server with handshake_first, trusting only the intermediate CA', async ({
  launch,
  file,
  server,
  home,
}) => {
  const { intermediate, settings } = makeCertificates(undefined, home);
  const staging = await server({
    ...settings(false, 'handshake_first: true\ntimeout: 2'),
    release: 'current',
  });
  const ui = await launch(file('job.conf', job));
  await fillIn(ui, staging.tcpUrl, 'None');
  await ui.pickInFileDialog(file('signer.pem', intermediate));
  await ui.button('Choose the CA certificate').click();
  await expect(ui.button('Choose the CA certificate')).toHaveText('signer.pem');
  await expectTest(ui, 'as a server with handshake_first does');
  await field(ui, 'TLS handshake first').click();
  await expectTest(ui, /over TLS.*JetStream answers/);
  await ui.button('Save and Use').click();
  await ui.end();

  const again = await launch();
  await again.button('Not connected').click();
  await expect(again.page.getByRole('group', { name: 'Connection' })).toContainText('Connected');
});

test('a context shows where its secrets are and never what they are, or the setting that rules it out', async ({
  launch,
  file,
  server,
  home,
}) => {
  const { config, userJwt, seed } = makeOperator();
  const staging = await server({ config });
  const encodedSeed = btoa(seed);
  writeContext(home, 'a', {
    url: staging.tcpUrl,
    user_jwt: `file://${file('user.jwt', userJwt())}`,
    user_seed: `data:;base64,${encodedSeed}`,
  });
  writeContext(home, 'b', { url: staging.tcpUrl, nsc: 'nsc://operator/account/user' });
  const ui = await launch(file('job.conf', job));
  await ui.menu('connections');
  await expect(dialogOf(ui)).toContainText(/user\.jwt.*In the context/);
  await expectTest(ui, 'JetStream answers');
  await dialogOf(ui).getByRole('option').nth(1).click();
  await expect(dialogOf(ui)).toContainText('sets nsc, which Sinkbench does not support');
  expect(await allStates(ui)).not.toMatch(new RegExp(`${seed}|${encodedSeed.slice(0, 40)}`));
});

test('contexts appear by themselves, name what is not supported, and can be marked to ask each time', async ({
  launch,
  file,
  server,
  home,
}) => {
  const staging = await startStaging(server);
  const ui = await launch(file('job.conf', job));
  const url = staging.tcpUrl.replace('://', '://s3cret@');
  const path = writeContext(home, 'staging', { url, description: 'Shared', from_the_future: 'on' });
  await ui.chooseTarget(/staging/);
  await ui.publish();
  await ui.expectAcks('Stream', ['ORDERS']);
  expect(await allStates(ui)).not.toContain('s3cret');

  await ui.menu('connections');
  await expect(dialogOf(ui)).toContainText('sets from_the_future, which Sinkbench does not know');
  await expectTest(ui, 'Connected to staging-1');
  await field(ui, 'Confirm before publishing').click();
  await expect(field(ui, 'Confirm before publishing')).toBeChecked();
  await ui.expectAccessible();
  await ui.button('Close').click();
  const question = ui.page.getByRole('alertdialog', { name: /^Publish to staging/ });
  for (const answer of ['Cancel', 'Publish']) {
    await ui.button('Publish').click();
    await question.getByRole('button', { name: answer }).click();
    await expect(question).toBeHidden();
  }
  await ui.expectAcks('Sequence', ['2']);

  rmSync(path);
  await ui.button('Publish').click();
  await expect(ui.page.getByText('The context staging is gone')).toBeVisible();
});

test('the first publish through a context on another host is asked about', async ({
  launch,
  file,
  server,
  home,
}) => {
  const nats = await server();
  writeContext(home, 'far', { url: `${nats.tcpUrl},${nats.farUrl}` });
  const ui = await launch(file('job.conf', job));
  await ui.chooseTarget(/far/);
  await ui.button('Publish').click();
  await expect(ui.page.getByRole('alertdialog')).toContainText('not on this machine');
  await ui.button('Cancel').click();
  await expect(ui.page.getByRole('group', { name: 'Run status' })).toHaveCount(0);
  await ui.end();
});
