import { Inbox } from 'lucide-react';
import { type ReactNode, type ReactElement, useState, useCallback } from 'react';
import {
  type Consumer,
  type FetchedMessage,
  consumerAnswers,
  type Stream,
} from '../../shared/streams/stream';
import { figure } from '../../shared/text/figures';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { Button } from '../ui/Button';
import { Select } from '../ui/Select';
import { Callout, Count, Empty } from '../ui/status';
import { refreshStreams } from './browsing';

const batchSizes = ['1', '10', '100'].map((id) => ({ id, label: `${id} at a time` }));
const answerLabels = { ack: 'Ack', nak: 'Nak', term: 'Terminate' };

function whyNoMessages({ pending, unacked, config }: Consumer): string {
  if (pending > 0 && unacked >= Number(config.max_ack_pending))
    return `Nothing came: max_ack_pending is ${String(config.max_ack_pending)}, so the rest wait for an ack.`;
  return unacked > 0
    ? 'Nothing came. An unacked message comes again after ack_wait, or after a Nak.'
    : 'Nothing came.';
}

/** Fetches messages from one of the sandbox's consumers, and answers each by hand. */
function Worked({
  stream,
  consumer,
  picker,
}: {
  stream: string;
  consumer: Consumer;
  picker: ReactNode;
}): ReactElement {
  const [most, setMost] = useState('10');
  const [fetched, setFetched] = useState<readonly FetchedMessage[]>([]);
  const [cameEmpty, setCameEmpty] = useState(false);
  const { name, pending, unacked, redelivered, config } = consumer;
  const fetchBatch = async (): Promise<void> => {
    const batch = await main.fetchMessages({ stream, consumer: name, most: Number(most) });
    setCameEmpty(batch.length === 0);
    setFetched((held) => [...held.filter(({ seq }) => !batch.some((again) => again.seq === seq)), ...batch]);
    refreshStreams();
  };
  const reply = async ({ ackSubject }: FetchedMessage, answer: keyof typeof answerLabels): Promise<void> => {
    await main.answerMessage({ stream, ackSubject, answer });
    setCameEmpty(false);
    setFetched((held) => held.filter((message) => message.ackSubject !== ackSubject));
    refreshStreams();
  };
  return (
    <>
      <div className="bar">
        {picker}
        <Select label="Batch" choices={batchSizes} value={most} onChange={setMost} />
        <Button isDisabled={Boolean(config.deliver_subject)} onPress={() => void fetchBatch()}>
          Fetch
        </Button>
        <span className="soft figures clipped" role="status">
          {figure(pending)} pending, {figure(unacked)} unacked, {figure(redelivered)} redelivered
        </span>
      </div>
      {Boolean(config.deliver_subject) && (
        <Callout tone="info">It pushes its messages to a subject, so they cannot be fetched.</Callout>
      )}
      {cameEmpty && <Callout tone="info">{whyNoMessages(consumer)}</Callout>}
      <ul className="scrolls fetched" aria-label="Fetched messages" tabIndex={0}>
        {fetched.map((message) => (
          <li key={message.ackSubject} aria-label={`#${message.seq}`}>
            <span className="figures">#{message.seq}</span>
            <span className="mono clipped" title={message.text}>
              {message.subject} <span className="soft">{message.text}</span>
            </span>
            {message.delivery > 1 && <Count tone="info">delivery {message.delivery}</Count>}
            {config.ack_policy !== 'none' &&
              consumerAnswers.map((answer) => (
                <Button key={answer} look="quiet" onPress={() => void reply(message, answer)}>
                  {answerLabels[answer]}
                </Button>
              ))}
          </li>
        ))}
      </ul>
    </>
  );
}

export function ConsumerBench({ stream }: { stream: Stream }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const consumers = useRequest(
    useCallback(() => main.listConsumers(stream.name).catch(() => undefined), [stream]),
  );
  const consumer = consumers?.find(({ name }) => name === chosen) ?? consumers?.[0];
  if (!consumers) return undefined;
  if (!consumer)
    return (
      <Empty icon={Inbox} title="No consumers">
        Declare one under its stream in bench.sandbox, as consumers {'{ worker {} }'}.
      </Empty>
    );
  const picker = (
    <Select
      label="Consumer"
      choices={consumers.map(({ name, filters }) => ({ id: name, label: name, detail: filters.join(', ') }))}
      value={consumer.name}
      onChange={setChosen}
    />
  );
  return (
    <Worked
      key={`${stream.created} ${consumer.name}`}
      stream={stream.name}
      consumer={consumer}
      picker={picker}
    />
  );
}
