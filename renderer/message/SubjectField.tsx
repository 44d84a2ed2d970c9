import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { subjectFailure } from '../../shared/message/subject';
import { failureOf } from '../../shared/run/failure';
import type { Landing } from '../../shared/streams/binding';
import { completeSubject } from '../../shared/streams/subject-completion';
import { sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Status } from '../ui/status';
import type { CommittedTextProps } from '../ui/use-committed-text';
import { PartField } from './PartField';

/** The server traces the subject, so that is asked for only in a pause of the typing. */
const pauseMs = 200;

function LandingStatus({ subject, landing }: { subject: string; landing: Landing }): ReactElement {
  switch (landing.status) {
    case 'bound': {
      const { stream, storedAs = subject } = landing;
      return (
        <Status tone="good">{`Lands in ${stream}${storedAs === subject ? '' : `, as ${storedAs}`}`}</Status>
      );
    }
    case 'unbound':
      return <Status tone="bad">No stream takes it</Status>;
    case 'denied':
      return <Status tone="bad">This user may not publish to it</Status>;
    case 'unknown':
      return <Status tone="doubt">Unknown. {landing.reason}</Status>;
  }
}

function WhereItLands({ subject }: { subject: string }): ReactNode {
  const isConnected = useMainState(({ target }) => target?.health.state === 'connected');
  const isAutomatic = useMainState(
    ({ target, job }) => target?.chosen === sandboxTarget && job?.outline?.bench.streams.length === 0,
  );
  const [found, setFound] = useState<{ subject: string; landing?: Landing }>();
  const failure = subjectFailure(subject);
  const isAsked = isConnected && !isAutomatic && !failure;
  useEffect(() => {
    const ask = async (): Promise<void> => {
      const unknown = (error: unknown): Landing => ({ status: 'unknown', reason: failureOf(error).message });
      setFound({ subject, landing: await main.landingOf(subject).catch(unknown) });
    };
    const timer = isAsked ? setTimeout(() => void ask(), pauseMs) : undefined;
    return () => clearTimeout(timer);
  }, [subject, isAsked]);
  if (subject === '' || subject.endsWith('.')) return undefined;
  if (failure) return <Status tone="bad">{failure.message}</Status>;
  if (isAutomatic) return <Status tone="info">The sandbox will make a stream for it</Status>;
  if (!isConnected) return <Status tone="quiet">Connect to see where it lands</Status>;
  if (found?.subject !== subject || !found.landing) return <Status tone="quiet">Checking…</Status>;
  return <LandingStatus subject={subject} landing={found.landing} />;
}

export function SubjectField(props: Omit<CommittedTextProps, 'faultOf'>): ReactElement {
  const [patterns, setPatterns] = useState<readonly string[]>([]);
  const listPatterns = async (): Promise<void> => {
    const isConnected = useMainState.getState().target?.health.state === 'connected';
    // Without a list there is nothing to offer. The landing says what is wrong with the server.
    const list = isConnected ? await main.listStreams().catch(() => undefined) : undefined;
    setPatterns(list?.streams.flatMap(({ config }) => config.subjects ?? []) ?? []);
  };
  return (
    <PartField
      {...props}
      label="Subject"
      placeholder="none"
      onFocus={() => void listPatterns()}
      complete={(text) => completeSubject(text, patterns)}
      hint={(text) => (
        <div role="status">
          <WhereItLands subject={text.trim()} />
        </div>
      )}
    />
  );
}
