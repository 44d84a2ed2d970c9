import { create } from 'zustand';
import './connections.css';
import { LoaderCircle, Plus } from 'lucide-react';
import { useRef, useState, type ReactElement, useEffect } from 'react';
import { ListBox, ListBoxItem, Text } from 'react-aria-components';
import { failureOf } from '../../shared/run/failure';
import type { ConnectionForm, ConnectionsView } from '../../shared/view/connections';
import type { TestResult } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRunning } from '../run/use-running';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { duration } from '../../shared/text/figures';
import { Callout, Status } from '../ui/status';
import { ConnectionFields } from './ConnectionFields';
import { closeConnections, useConnectionsDialog } from './connections-dialog';
import { ContextFacts } from './ContextFacts';

const newId = 'new';

const blankForm: ConnectionForm = {
  name: '',
  url: '',
  login: 'none',
  username: '',
  secret: '',
  files: {},
  tlsFirst: false,
  domain: '',
  inboxPrefix: '',
  confirmsPublishing: false,
};

/** Unsaved changes, by connection. They outlast the dialog, so neither Escape nor a look at another loses them. */
const useDrafts = create<Readonly<Record<string, ConnectionForm | undefined>>>(() => ({}));

function loginForm(url: string): ConnectionForm {
  return { ...blankForm, name: url.replace(/^\w+:\/\/|,.*/g, ''), url, login: 'password' };
}

function tested({ server, rttMs, jetStreamFailure }: TestResult): ReactElement {
  return (
    <Callout
      tone={jetStreamFailure ? 'caution' : 'good'}
      next={jetStreamFailure?.next}
      code={jetStreamFailure?.code}
    >
      Connected to {server.name}, nats-server {server.version}, over {server.transport}. Round trip{' '}
      {duration(rttMs)}. {jetStreamFailure?.message ?? 'JetStream answers.'}
    </Callout>
  );
}

function Connections({ saved, contexts }: ConnectionsView): ReactElement {
  const chosen = useMainState((state) => state.target?.chosen);
  const running = useRunning();
  const all = [...saved, ...contexts];
  const { loginUrl } = useConnectionsDialog();
  const first =
    loginUrl || useDrafts.getState()[newId] ? undefined : (all.find(({ id }) => id === chosen) ?? all[0]);
  const [shownId, setShownId] = useState(first?.id ?? newId);
  const drafts = useDrafts();
  useEffect(() => {
    if (loginUrl) useDrafts.setState({ [newId]: loginForm(loginUrl) });
  }, [loginUrl]);
  const [outcome, setOutcome] = useState<ReactElement>();
  const [isDeleting, setDeleting] = useState(false);
  const turn = useRef(0);

  const context = contexts.find(({ id }) => id === shownId);
  const stored = saved.find(({ id }) => id === shownId);
  const form = drafts[shownId] ?? { ...blankForm, ...stored };

  const clearOutcome = (): number => {
    setOutcome(undefined);
    setDeleting(false);
    return ++turn.current;
  };
  const show = (id: string): void => {
    clearOutcome();
    setShownId(id);
  };
  const setDraft = (draft: ConnectionForm | undefined): void => useDrafts.setState({ [shownId]: draft });
  const change = (fields: Partial<ConnectionForm>): void => {
    clearOutcome();
    setDraft({ ...form, ...fields });
  };
  /** A late answer about what has since been changed is dropped. */
  const attempt = (work: () => Promise<ReactElement | undefined>) => (): void => {
    const mine = clearOutcome();
    const failed = (error: unknown): ReactElement => (
      <Callout tone="bad" next={failureOf(error).next} code={failureOf(error).code}>
        {failureOf(error).message}
      </Callout>
    );
    void work()
      .catch(failed)
      .then((result) => turn.current === mine && setOutcome(result));
  };

  const test = async (): Promise<ReactElement> => {
    setOutcome(
      <Status tone="quiet" icon={LoaderCircle}>
        Connecting
      </Status>,
    );
    return tested(await (context ? main.testContext(context.name) : main.testConnection(form)));
  };
  const save = async (): Promise<string> => {
    if (context || (stored && !drafts[shownId])) return shownId;
    const id = await main.saveConnection(form);
    setDraft(undefined);
    setShownId(id);
    return id;
  };
  const connect = async (): Promise<undefined> => {
    void main.chooseTarget(await save());
    closeConnections();
  };
  const remove = async (): Promise<undefined> => {
    await main.deleteConnection(shownId);
    setShownId(all.find(({ id }) => id !== shownId)?.id ?? newId);
  };

  const items = [
    ...saved.map(({ id, name, url }) => ({ id, name, detail: drafts[id] ? 'Not saved' : url })),
    ...contexts.map(({ id, name }) => ({ id, name, detail: 'nats context' })),
    ...(shownId === newId || drafts[newId]
      ? [{ id: newId, name: drafts[newId]?.name || 'New connection', detail: 'Not saved' }]
      : []),
  ];
  const buttons = (
    <>
      <Button icon={Plus} onPress={() => show(newId)}>
        New
      </Button>
      {stored && (
        <Button
          isDisabled={running && chosen === shownId}
          onPress={isDeleting ? attempt(remove) : () => setDeleting(true)}
        >
          {isDeleting ? 'Delete for Good' : 'Delete'}
        </Button>
      )}
      {drafts[shownId] && <Button onPress={() => setDraft(undefined)}>Discard Changes</Button>}
      <span className="spacer" />
      <Button onPress={closeConnections}>Close</Button>
      <Button onPress={attempt(test)}>Test</Button>
      {!context && (
        <Button onPress={attempt(() => save().then(() => <Callout tone="good">Saved.</Callout>))}>
          Save
        </Button>
      )}
      <Button look="primary" isDisabled={running} onPress={attempt(connect)}>
        {context ? 'Use' : 'Save and Use'}
      </Button>
    </>
  );
  return (
    <Dialog title="Connections" width={820} onClose={closeConnections} buttons={buttons}>
      <div className="connections">
        <ListBox
          className="connection-list"
          aria-label="Connections"
          items={items}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[shownId]}
          onSelectionChange={([id]) => show(String(id))}
        >
          {({ name, detail }) => (
            <ListBoxItem textValue={name}>
              <Text slot="label" className="clipped">
                {name}
              </Text>
              <Text slot="description" className="clipped">
                {detail}
              </Text>
            </ListBoxItem>
          )}
        </ListBox>
        <div className="connection-detail">
          {context ? (
            <ContextFacts context={context} />
          ) : (
            <ConnectionFields key={shownId} form={form} saved={stored} onChange={change} />
          )}
          {outcome}
        </div>
      </div>
    </Dialog>
  );
}

export function ConnectionsDialog(): ReactElement | null {
  const { isOpen } = useConnectionsDialog();
  const connections = useMainState((state) => state.connections);
  return isOpen && connections ? <Connections {...connections} /> : null;
}
