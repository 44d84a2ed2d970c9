import { useCallback, type ReactElement } from 'react';
import { failureOf } from '../../shared/run/failure';
import { streamFacts, type Consumer, type Stream } from '../../shared/streams/stream';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { Callout } from '../ui/status';

function Consumers({ consumers }: { consumers: readonly Consumer[] }): ReactElement {
  return (
    <table className="consumers" aria-label="Consumers">
      <thead>
        <tr>
          <th>Consumer</th>
          <th>Filter</th>
          <th data-numeric>Pending</th>
          <th data-numeric>Unacked</th>
        </tr>
      </thead>
      <tbody>
        {consumers.map(({ name, filters, pending, unacked }) => (
          <tr key={name}>
            <td className="selectable">{name}</td>
            <td className="mono">{filters.join(', ')}</td>
            <td data-numeric>{figure(pending)}</td>
            <td data-numeric>{figure(unacked)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function StreamDetails({ stream }: { stream: Stream }): ReactElement {
  // Each new list of streams brings new counts for the consumers too.
  const consumers = useRequest(
    useCallback(
      () => (stream.consumerCount > 0 ? main.listConsumers(stream.name).catch(failureOf) : undefined),
      [stream],
    ),
  );
  return (
    <div className="scrolls" tabIndex={0}>
      <dl className="stream-facts">
        {[...streamFacts(stream), ['Consumers', figure(stream.consumerCount)]].map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd className="selectable">{text}</dd>
          </div>
        ))}
      </dl>
      {consumers &&
        ('code' in consumers ? (
          <Callout tone="caution" next={consumers.next} code={consumers.code}>
            {consumers.message}
          </Callout>
        ) : (
          <Consumers consumers={consumers} />
        ))}
    </div>
  );
}
