import './target.css';
import { CircleDashed, LoaderCircle, Settings2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Health } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRunning } from '../run/use-running';
import { Button } from '../ui/Button';
import { duration } from '../../shared/text/figures';
import { Select } from '../ui/Select';
import { Status } from '../ui/status';
import { openConnections } from './connections-dialog';
import { ConnectionsDialog } from './ConnectionsDialog';

function describe(health: Health): { hint: string; status: ReactElement } {
  switch (health.state) {
    case 'idle':
      return {
        hint: 'Nothing connects until you publish or press this.',
        status: (
          <Status tone="quiet" icon={CircleDashed}>
            Not connected
          </Status>
        ),
      };
    case 'connecting':
      return {
        hint: 'Waiting for the server.',
        status: (
          <Status tone="quiet" icon={LoaderCircle}>
            Connecting
          </Status>
        ),
      };
    case 'failed':
      return {
        hint: `${health.failure.message} Press to try again.`,
        status: <Status tone="bad">No connection</Status>,
      };
    case 'connected': {
      const { name, version, url, transport } = health.server;
      return {
        hint: `${name === url ? '' : `${name}, `}nats-server ${version}, at ${url}`,
        status: (
          <>
            <Status tone="good">Connected</Status>
            <span className="health-detail figures">
              {transport} · <span>{duration(health.rttMs)}</span>
            </span>
          </>
        ),
      };
    }
  }
}

export function TargetPicker(): ReactElement | null {
  const target = useMainState((state) => state.target);
  const running = useRunning();
  if (!target) return null;
  const { hint, status } = describe(target.health);
  return (
    <div className="target-picker" role="group" aria-label="Connection">
      <span className="soft folds" aria-hidden>
        Target
      </span>
      <Select
        label="Target"
        choices={target.options}
        value={target.chosen}
        isDisabled={running}
        onOpen={() => void main.refreshTargets()}
        onChange={(id) => void main.chooseTarget(id)}
      />
      <Button look="quiet" icon={Settings2} hint="Connections" onPress={() => void openConnections()} />
      <Button look="quiet" hint={hint} onPress={() => void main.connect()}>
        {status}
      </Button>
      <ConnectionsDialog />
    </div>
  );
}

/** For the status bar: the server that answers, or why none does. */
export function ServerStatus(): ReactElement | null {
  const health = useMainState((state) => state.target?.health);
  if (health?.state !== 'connected' && health?.state !== 'failed') return null;
  const text =
    health.state === 'failed'
      ? health.failure.message
      : `nats-server ${health.server.version} · ${health.server.name}`;
  return (
    <span className="server-status clipped" role="group" aria-label="Server" title={text}>
      {text}
    </span>
  );
}
