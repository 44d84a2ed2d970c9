import { dialog } from 'electron';
import { randomUUID } from 'node:crypto';
import { credentialRanges } from '../../../shared/job/secrets/secret-text';
import { loginFiles, type LoginFile } from '../../../shared/run/connection';
import { FailureError } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import {
  hasSameUrl,
  keepsSecret,
  needsSecret,
  secretFiles,
  type ConnectionForm,
  type ConnectionSettings,
  type SavedConnectionView,
} from '../../../shared/view/connections';
import { readLoginFiles } from '../../engine/nats/login-files';
import { parseAddresses } from '../../engine/nats/address';
import { checkSubjectSettings } from '../../engine/nats/subject-settings';
import { theWindow } from '../window/window';
import { decrypt, encrypt } from './keyring';
import { changeConnectionStore, connectionStore, type StoredConnection } from './store';

/** By connection, the secrets that could not be encrypted. */
const secretsInMemory = new Map<string, string>();
/** The renderer may name only a file that the user picked, and only for the use it was picked for. */
const pickedFiles = new Set<`${LoginFile} ${string}`>();

const savedAs = (id: string | undefined): StoredConnection | undefined =>
  connectionStore().connections.find((saved) => saved.id === id);

const allBut = (id: string | undefined): StoredConnection[] =>
  connectionStore().connections.filter((saved) => saved.id !== id);

function refuse(message: string, next: string, code = 'bad-connection-setting'): never {
  throw new FailureError({ code, message, next });
}

export function savedConnections(): SavedConnectionView[] {
  return connectionStore()
    .connections.map(({ encryptedSecret, ...settings }): SavedConnectionView => {
      const inMemory = secretsInMemory.has(settings.id) ? 'memory' : undefined;
      return { ...settings, secretIn: encryptedSecret ? 'keyring' : inMemory };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function pickLoginFile(kind: LoginFile): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(theWindow(), {
    title: `Choose the ${loginFiles[kind]}`,
    properties: ['openFile', 'showHiddenFiles'],
  });
  if (filePaths[0] !== undefined) pickedFiles.add(`${kind} ${filePaths[0]}`);
  return filePaths[0];
}

function checkFiles(settings: ConnectionSettings, saved: StoredConnection | undefined): void {
  const { files, login } = settings;
  if ((login === 'creds' || login === 'nkey') && !files[login])
    refuse(`The ${loginFiles[login]} is missing.`, 'Choose it, or another way to log in.');
  if (!files.cert !== !files.key)
    refuse('A client certificate and its key go together.', 'Choose both, or neither.');
  for (const kind of Object.keys(loginFiles) as LoginFile[]) {
    const path = files[kind];
    if (path === undefined || pickedFiles.has(`${kind} ${path}`)) continue;
    if (saved?.files[kind] === path && (hasSameUrl(saved, settings) || !secretFiles.includes(kind))) continue;
    refuse(`The ${loginFiles[kind]} was not chosen for this URL.`, 'Choose it again.', 'secret-needed');
  }
}

/** What the form says, without the parts that its kind of login does not use. Throws what is wrong with it. */
function settingsOf(form: ConnectionForm): ConnectionSettings {
  const { login, files, tlsFirst, confirmsPublishing } = form;
  const settings = {
    name: form.name.trim(),
    url: form.url.trim(),
    login,
    username: login === 'password' ? form.username : '',
    files: {
      ...files,
      creds: login === 'creds' ? files.creds : undefined,
      nkey: login === 'nkey' ? files.nkey : undefined,
    },
    tlsFirst,
    domain: form.domain.trim(),
    inboxPrefix: form.inboxPrefix.trim(),
    confirmsPublishing,
  };
  parseAddresses(settings.url);
  if (settings.url.includes('@') || credentialRanges(settings.url).length > 0)
    refuse('The URL holds credentials, which would be stored unencrypted.', 'Give them under Login.');
  if (login === 'password' && settings.username === '') refuse('The user name is missing.', 'Type it.');
  checkSubjectSettings(settings);
  checkFiles(settings, savedAs(form.id));
  return settings;
}

async function secretFor(settings: ConnectionSettings, id: string | undefined, typed = ''): Promise<string> {
  if (!needsSecret(settings)) return '';
  if (typed !== '') return typed;
  const { login, name } = settings;
  const saved = savedAs(id);
  if (saved?.login !== login) refuse(`The ${login} is missing.`, 'Type it.', 'secret-needed');
  if (!keepsSecret(saved, settings))
    refuse(`The saved ${login} is not sent to a changed URL.`, 'Type it again.', 'secret-needed');
  const secret = saved.encryptedSecret ? await decrypt(saved.encryptedSecret) : secretsInMemory.get(saved.id);
  const loss = saved.encryptedSecret ? 'cannot be decrypted' : 'was kept only until Sinkbench closed';
  return (
    secret ?? refuse(`The ${login} of ${name} ${loss}.`, 'Type it again in Connections.', 'secret-needed')
  );
}

function targetOf(settings: ConnectionSettings, secret: string): Target {
  const { name, url, login, username, files, tlsFirst, domain, inboxPrefix } = settings;
  return {
    url,
    tlsFirst,
    domain,
    inboxPrefix,
    ...(login === 'password' && { username, password: secret }),
    ...(login === 'token' && { token: secret }),
    ...readLoginFiles(files, name || 'the connection'),
  };
}

export async function targetOfForm(form: ConnectionForm): Promise<Target> {
  const settings = settingsOf(form);
  return targetOf(settings, await secretFor(settings, form.id, form.secret));
}

export async function targetOfSaved(id: string): Promise<Target> {
  const saved = savedAs(id) ?? refuse('That connection was deleted.', 'Choose another target.');
  return targetOf(saved, await secretFor(saved, id));
}

/** Resolves to its id. */
export async function saveConnection(form: ConnectionForm): Promise<string> {
  if (form.name.trim() === '') refuse('The connection has no name.', 'Give it one.');
  const settings = settingsOf(form);
  const secret = await secretFor(settings, form.id, form.secret);
  const encryptedSecret = secret ? await encrypt(secret) : undefined;
  const id = savedAs(form.id)?.id ?? randomUUID();
  if (allBut(id).some(({ name }) => name === settings.name))
    refuse(`Another connection is named ${settings.name}.`, 'Give this one another name.');
  if (secret && !encryptedSecret) secretsInMemory.set(id, secret);
  else secretsInMemory.delete(id);
  changeConnectionStore(id, { connections: [...allBut(id), { ...settings, id, encryptedSecret }] });
  return id;
}

export function deleteConnection(id: string): void {
  secretsInMemory.delete(id);
  changeConnectionStore(id, { connections: allBut(id) });
}
