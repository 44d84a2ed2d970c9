import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { loginFiles, type LoginFile } from '../../shared/run/connection';
import {
  keepsSecret,
  needsSecret,
  type ConnectionForm,
  type LoginKind,
  type SavedConnectionView,
} from '../../shared/view/connections';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/Checkbox';
import { Select, type Choice } from '../ui/Select';
import { TextField } from '../ui/TextField';

interface Props {
  readonly form: ConnectionForm;
  readonly saved?: SavedConnectionView;
  readonly onChange: (change: Partial<ConnectionForm>) => void;
}

const logins: readonly Choice<LoginKind>[] = [
  { id: 'none', label: 'None' },
  { id: 'password', label: 'User and password' },
  { id: 'token', label: 'Token' },
  { id: 'creds', label: '.creds file' },
  { id: 'nkey', label: 'Nkey' },
];

function FileField({ kind, form, onChange }: Props & { readonly kind: LoginFile }): ReactElement {
  const path = form.files[kind];
  const setPath = (next: string | undefined): void => onChange({ files: { ...form.files, [kind]: next } });
  const pick = async (): Promise<void> => setPath((await main.pickLoginFile(kind)) ?? path);
  const name = loginFiles[kind];
  return (
    <div className={kind === form.login ? 'field wide' : 'field'}>
      <span className="field-label">{name}</span>
      <div className="file-field">
        <Button aria-label={`Choose the ${name}`} hint={path} onPress={() => void pick()}>
          <span className="clipped">{path?.split(/[\\/]/).at(-1) ?? 'Choose…'}</span>
        </Button>
        {path && (
          <Button look="quiet" icon={X} hint={`Remove the ${name}`} onPress={() => setPath(undefined)} />
        )}
      </div>
    </div>
  );
}

function SecretField({ form, saved, onChange }: Props): ReactElement {
  const canEncrypt = useRequest(main.canEncrypt);
  const wasSaved = saved?.login === form.login;
  const isKept = wasSaved && saved.secretIn !== undefined && keepsSecret(saved, form);
  const storage = canEncrypt
    ? 'Encrypted with the system’s keyring.'
    : 'No keyring can encrypt it here, so it is kept in memory only.';
  return (
    <>
      <div className={form.login === 'token' ? 'wide' : undefined}>
        <TextField
          label={form.login === 'token' ? 'Token' : 'Password'}
          type="password"
          value={form.secret}
          onChange={(secret) => onChange({ secret })}
          placeholder={isKept ? 'Unchanged' : wasSaved ? 'Type it again' : undefined}
          aria-describedby="secret-storage"
        />
      </div>
      <p id="secret-storage" className="secret-storage">
        {canEncrypt !== undefined && storage}
      </p>
    </>
  );
}

export function ConnectionFields(props: Props): ReactElement {
  const { form, onChange } = props;
  const text = (
    key: 'name' | 'url' | 'username' | 'domain' | 'inboxPrefix',
  ): Parameters<typeof TextField>[0] => ({
    value: form[key],
    onChange: (value) => onChange({ [key]: value }),
  });
  return (
    <div className="connection-fields">
      <div className="connection-row">
        <TextField label="Name" autoFocus={form.id === undefined} {...text('name')} />
        <div className="wide">
          <TextField
            label="URL"
            mono
            placeholder="nats://host:4222"
            description="nats://, tls://, ws:// or wss://. Separate several with commas."
            {...text('url')}
          />
        </div>
      </div>
      <div className="connection-row">
        <div className="field">
          <span className="field-label" aria-hidden>
            Login
          </span>
          <Select
            label="Login"
            choices={logins}
            value={form.login}
            onChange={(login) => onChange({ login, secret: '' })}
          />
        </div>
        {form.login === 'password' && <TextField label="User" {...text('username')} />}
        {needsSecret(form) && <SecretField {...props} />}
        {(form.login === 'creds' || form.login === 'nkey') && <FileField kind={form.login} {...props} />}
      </div>
      <div className="connection-row">
        <FileField kind="ca" {...props} />
        <FileField kind="cert" {...props} />
        <FileField kind="key" {...props} />
      </div>
      <Checkbox isSelected={form.tlsFirst} onChange={(tlsFirst) => onChange({ tlsFirst })}>
        TLS handshake first
      </Checkbox>
      <div className="connection-row">
        <TextField label="JetStream domain" mono {...text('domain')} />
        <TextField label="Inbox prefix" mono placeholder="_INBOX" {...text('inboxPrefix')} />
      </div>
      <Checkbox
        isSelected={form.confirmsPublishing}
        onChange={(confirmsPublishing) => onChange({ confirmsPublishing })}
      >
        Confirm before publishing
      </Checkbox>
    </div>
  );
}
