import { Crown } from 'lucide-react';
import { type ReactNode } from 'react';
import type { Stream } from '../../shared/streams/stream';
import { main } from '../ipc/requests';
import { Button } from '../ui/Button';
import { Status } from '../ui/status';
import { refreshStreams, useBrowsing } from './browsing';
import { useOnSandbox } from './sandbox-actions';

/** The nodes that hold a stream. On the sandbox, its leader can be killed and brought back. */
export function Replicas({ stream: { leader, replicas = [] } }: { stream: Stream }): ReactNode {
  const onSandbox = useOnSandbox();
  const nodesDown = useBrowsing(({ list }) => list?.nodesDown) ?? [];
  if (!leader && replicas.length === 0) return undefined;
  const isDown = nodesDown.length > 0;
  const change = async (node: string | undefined): Promise<void> => {
    await (node === undefined ? main.bringNodesBack() : main.killNode(node));

    refreshStreams();
  };
  return (
    <div className="bar" role="group" aria-label="Replicas">
      {leader && !nodesDown.includes(leader) ? (
        <Status tone="info" icon={Crown}>
          {leader} leads
        </Status>
      ) : (
        <Status tone="doubt">No leader</Status>
      )}
      {replicas.map(({ name, current, offline }) => (
        <Status key={name} tone={offline || nodesDown.includes(name) ? 'bad' : current ? 'good' : 'caution'}>
          {name} {offline || nodesDown.includes(name) ? 'down' : current ? 'current' : 'behind'}
        </Status>
      ))}
      <span className="spacer" />
      {onSandbox && (
        <Button
          look="quiet"
          isDisabled={!isDown && !leader}
          onPress={() => void change(isDown ? undefined : leader)}
        >
          {isDown ? 'Bring Back' : 'Kill Leader'}
        </Button>
      )}
    </div>
  );
}
