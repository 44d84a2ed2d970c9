import { Check, EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StreamExpectation } from '../../shared/job/bench';
import { type MessagePair, type CheckResult, describeMiss } from '../../shared/run/verdict';
import { pathMatcher } from '../../shared/streams/golden';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Status } from '../ui/status';
import './expectations.css';
import { ignoreField, acceptMessages } from './save-expectations';

const kindTitles: Partial<Record<MessagePair['kind'], string>> = {
  changed: 'changed',
  missing: 'missing',
  extra: 'extra',
  order: 'out of order',
};

function Pair({
  pair: { stream, kind, seq, message, fields },
  stated,
}: {
  pair: MessagePair;
  stated?: StreamExpectation;
}): ReactElement {
  const title = `${seq === undefined ? `Message ${message}` : `${stream} #${seq}`} is ${kindTitles[kind]}`;
  const isIgnored = pathMatcher(stated?.ignore ?? []);
  return (
    <table className="message-pair" aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          <th>Expected</th>
          <th>Actual</th>
        </tr>
      </thead>
      <tbody className="mono">
        {fields.map(({ path, expected, actual, differs }) => (
          <tr key={path} data-differs={(differs && !isIgnored(path)) || undefined}>
            <th scope="row">
              {differs && stated && !isIgnored(path) ? (
                <button
                  title="Do not compare this field"
                  aria-label={`Ignore ${path}`}
                  onClick={() => void ignoreField(stated, path)}
                >
                  {path} <EyeOff aria-hidden />
                </button>
              ) : (
                <>
                  {path}
                  {isIgnored(path) && <i> ignored</i>}
                </>
              )}
            </th>
            {[expected, actual].map((text, side) => (
              <td key={side} className="selectable">
                {text ?? (differs && <i>nothing</i>)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The stream that a check's result is about, if that check did not pass. */
export function failedStreamOf({ name, missCount, failure }: CheckResult): string | undefined {
  return missCount || failure ? /^expect stream (.+)/.exec(name)?.[1] : undefined;
}

/** One stream's misses, with each expected message beside the one that came. */
export function StreamMisses({ stream, result }: { stream: string; result: CheckResult }): ReactElement {
  const { misses = [], pairs = [], sentences = [], failure } = result;
  const stated = useMainState(({ job }) => job?.outline?.bench.expect?.streams)?.find(
    ({ name }) => name === stream,
  );
  const canAccept = stated && (pairs.length > 0 || failure?.code === 'golden-missing');
  return (
    <section className="stream-misses" aria-label={`Stream ${stream}`}>
      <header>
        <span>{sentences[0] ?? failure?.message ?? stream}</span>
        {canAccept && (
          <Button
            icon={Check}
            hint={`Expect what ${stream} gained in this run from now on`}
            onPress={() => void acceptMessages(stream)}
          >
            Accept
          </Button>
        )}
      </header>
      {misses
        .filter((miss) => 'kind' in miss && !kindTitles[miss.kind])
        .map((miss, at) => (
          <p key={at}>
            <Status tone="bad">{describeMiss(miss)}</Status>
          </p>
        ))}
      {pairs.map((pair, at) => (
        <Pair key={at} pair={pair} stated={stated} />
      ))}
    </section>
  );
}
