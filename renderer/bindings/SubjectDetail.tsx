import { Copy, Plus } from 'lucide-react';
import { Fragment, useCallback, type ReactElement } from 'react';
import type { BindingSummary, Remedy } from '../../shared/streams/binding';
import { spanText } from '../../shared/streams/stream';
import type { SubjectQuery } from '../../shared/view/streams';
import { main } from '../bridge/requests';
import { useRequest } from '../bridge/use-request';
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

function Remedies({ remedy: { nearest, command, newStream } }: { remedy: Remedy }): ReactElement {
  const onSandbox = useOnSandbox();
  const addToSandbox = async (): Promise<void> => {
    if (await declareStream(newStream.stream, [newStream.pattern])) await checkBindings();
  };
  return (
    <>
      {nearest.map(({ stream, pattern, patternTokens, difference }, place) => (
        <p key={pattern}>
          {place === 0 ? 'Nearest' : 'Also near'}: <Marked text={pattern} tokens={patternTokens} /> of{' '}
          {stream}. {place === 0 && <span className="soft">{difference}</span>}
        </p>
      ))}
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
  return (
    <div className="subject-detail" aria-live="polite">
      {found.status === 'bound' && (
        <>
          <p>
            <Status tone="good">{found.stream} takes</Status> <Marked text={subject} />
          </p>
          <p className="soft">
            By its pattern <Marked text={found.pattern} />. Its duplicate window is{' '}
            {spanText(found.duplicateWindowMs * 1e6)}.
          </p>
        </>
      )}
      {found.status === 'unbound' && (
        <p>
          <Status tone="bad">No stream takes</Status>{' '}
          <Marked text={subject} tokens={remedy?.nearest[0]?.subjectTokens} />
        </p>
      )}
      {found.status === 'unknown' && (
        <p>
          <Status tone="doubt">Not checked:</Status> <Marked text={subject} />
        </p>
      )}
      {remedy && <Remedies remedy={remedy} />}
    </div>
  );
}
