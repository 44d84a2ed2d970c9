import { ArrowRight, Copy, Plus, Split } from 'lucide-react';
import { Fragment, useCallback, type ReactElement } from 'react';
import { deniedAdvice, notableRoute, type BindingSummary, type Remedy } from '../../shared/streams/binding';
import { describeStep, endsBranch, mappedSubject, type RouteStep } from '../../shared/streams/route';
import { spanText } from '../../shared/streams/stream';
import type { SubjectQuery } from '../../shared/view/streams';
import { main } from '../ipc/requests';
import { useRequest } from '../ipc/use-request';
import { declareStream, useOnSandbox } from '../streams/sandbox-actions';
import { Button } from '../ui/Button';
import { copyText } from '../ui/notices';
import { Status } from '../ui/status';
import { checkBindings } from './check';

function Marked({ text, tokens = [] }: { text: string; tokens?: readonly number[] }): ReactElement {
  return (
    <span className="mono selectable">
      {text.split('.').map((token, place) => (
        <Fragment key={place}>
          {place > 0 && '.'}
          {tokens.includes(place) ? <mark>{token}</mark> : token}
        </Fragment>
      ))}
    </span>
  );
}

/** `marked` are the tokens to mark in the subject that a first mapping gives. */
function RouteSteps({
  steps,
  marked,
}: {
  steps: readonly RouteStep[];
  marked?: readonly number[];
}): ReactElement {
  return (
    <ol className="route-steps selectable" aria-label="Route">
      {steps.map((step, place) => {
        const [words, subject] = describeStep(step);
        return (
          <li key={place}>
            {endsBranch(steps[place - 1]) ? (
              <Split size={14} aria-label="also" />
            ) : (
              <ArrowRight size={14} aria-hidden />
            )}
            <span>
              {words}{' '}
              {subject && (
                <Marked text={subject} tokens={place === 0 && step.step === 'mapping' ? marked : []} />
              )}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function NewStream({ stream, pattern, command }: NonNullable<Remedy['newStream']>): ReactElement {
  const onSandbox = useOnSandbox();
  const addToSandbox = async (): Promise<void> => {
    if (await declareStream(stream, [pattern])) await checkBindings();
  };
  return (
    <>
      <div className="binding-command">
        <code className="mono selectable">
          {command.split(' ').map((word, place) => (
            <Fragment key={place}>
              {place > 0 && ' '}
              <span>{word}</span>
            </Fragment>
          ))}
        </code>
        <Button
          look="quiet"
          icon={Copy}
          hint="Copy the command"
          onPress={() => void copyText(command, 'the command')}
        />
      </div>
      {onSandbox && (
        <Button icon={Plus} onPress={() => void addToSandbox()}>
          Add This Stream to the Sandbox
        </Button>
      )}
    </>
  );
}

/** Where one subject lands, or why nowhere. */
export function SubjectDetail({
  query,
  of,
}: {
  query: SubjectQuery;
  of: BindingSummary;
}): ReactElement | null {
  const found = useRequest(useCallback(() => of && main.explainSubject(query), [query, of]));
  if (!found) return null;
  const { subject, remedy } = found;
  const route = notableRoute(found);
  const mapped = mappedSubject(subject, route);
  const differing = remedy?.nearest[0]?.subjectTokens;
  const name = <Marked text={subject} tokens={mapped === subject ? differing : []} />;
  return (
    <div className="subject-detail" aria-live="polite">
      <p>
        {found.status === 'bound' && <Status tone="good">{found.stream} takes</Status>}
        {found.status === 'unbound' && <Status tone="bad">No stream takes</Status>}
        {found.status === 'denied' && <Status tone="bad">This user may not publish to</Status>}
        {found.status === 'unknown' && <Status tone="doubt">Unknown:</Status>} {name}
      </p>
      {route && <RouteSteps steps={route} marked={differing} />}
      {found.status === 'denied' && <p className="soft">{deniedAdvice}</p>}
      {found.status === 'unknown' && <p className="soft">{found.reason}</p>}
      {found.status === 'bound' && found.pattern && (
        <p className="soft">
          By its pattern <Marked text={found.pattern} />. Its duplicate window is{' '}
          {spanText((found.duplicateWindowMs ?? 0) * 1e6)}.
        </p>
      )}
      {found.status === 'bound' && found.storedAs && found.storedAs !== subject && (
        <p className="soft">
          It is stored as <Marked text={found.storedAs} />.
        </p>
      )}
      {remedy?.nearest.map(({ stream, pattern, patternTokens, difference }, place) => (
        <p key={pattern}>
          {place === 0 ? 'Nearest' : 'Also near'}: <Marked text={pattern} tokens={patternTokens} /> of{' '}
          {stream}. {place === 0 && <span className="soft">{difference}</span>}
        </p>
      ))}
      {remedy?.newStream && <NewStream {...remedy.newStream} />}
    </div>
  );
}
