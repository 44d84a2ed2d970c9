import { flushSync } from 'react-dom';
import { momentOf } from '../history/moment';
import { Segmented } from '../ui/Segmented';
import { RoutePicture } from './RoutePicture';
import './bindings.css';
import { RefreshCw, Route } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement, useEffectEvent } from 'react';
import { subjectFailure } from '../../shared/message/subject';
import { subjectsIn, type BindingSummary } from '../../shared/streams/binding';
import { counted, figure } from '../../shared/text/figures';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Callout, Empty, Status } from '../ui/status';
import { TextField } from '../ui/TextField';
import { checkBindings, useCheck, useIsCheckOutdated, useBindingsView } from './check';
import { SubjectDetail } from './SubjectDetail';
import { SubjectTable } from './SubjectTable';

const mostWarningsShown = 100;

const views = [
  { id: 'picture', label: 'Picture' },
  { id: 'table', label: 'Table' },
] as const;
const showTable = (): void => flushSync(() => useBindingsView.setState({ view: 'table' }));

function SubjectCounts({ summary }: { summary: BindingSummary }): ReactElement {
  const subjects = counted(subjectsIn(summary), 'subject');
  const faults = (['unbound', 'denied', 'unknown'] as const).filter((status) => summary[status] > 0);
  return (
    <span className="binding-counts" role="status">
      {faults.map((status, place) => (
        <Status key={status} tone={status === 'unknown' ? 'doubt' : 'bad'}>
          {`${figure(summary[status])} ${place === 0 ? `of ${subjects} ` : ''}${status}`}
        </Status>
      ))}
      {faults.length === 0 && <Status tone="good">{`${subjects} bound`}</Status>}
    </span>
  );
}

function BindingResults({ summary }: { summary: BindingSummary }): ReactElement {
  const { pending, checkedAt = 0 } = useCheck();
  const isStale = useIsCheckOutdated();
  const notes = useRef<HTMLElement>(null);
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState({ summary, index: 0 });
  // A new check starts at the top again, where the unbound subjects are.
  const index = chosen.summary === summary ? chosen.index : 0;
  const subject = typed.trim();
  const query = useMemo(() => (subject ? { typed: subject } : { index }), [subject, index]);
  const fault = subject ? subjectFailure(subject) : undefined;
  const { failure, warnings } = summary;
  const view = useBindingsView((state) => (subject ? 'table' : state.view));
  return (
    <>
      <div className="bar binding-bar">
        <Segmented
          label="Show the bindings as"
          choices={views}
          value={view}
          onChange={(id) => {
            setTyped('');
            useBindingsView.setState({ view: id });
          }}
        />
        {isStale ? (
          <Status tone="doubt">The job or its streams may have changed</Status>
        ) : (
          <SubjectCounts summary={summary} />
        )}
        {warnings.length > 0 && (
          <Button
            look="quiet"
            onPress={() => {
              showTable();
              notes.current?.querySelector('.callout')?.scrollIntoView();
            }}
          >
            <Status tone="caution">{counted(warnings.length, 'warning')}</Status>
          </Button>
        )}
        <span className="spacer" />
        <Button
          look="quiet"
          icon={RefreshCw}
          aria-label={isStale && !pending ? undefined : 'Check Again'}
          hint={`Check again. The last check was on ${momentOf(checkedAt)}.`}
          isPending={pending !== undefined}
          onPress={() => void checkBindings()}
        >
          {pending ? 'Checking…' : isStale ? 'Out of Date' : undefined}
        </Button>
        <TextField
          aria-label="Test a subject"
          placeholder="Test a subject"
          type="search"
          mono
          value={typed}
          onChange={setTyped}
        />
      </div>
      <div className="bindings" data-outdated={isStale || undefined}>
        {view === 'picture' ? (
          <RoutePicture
            summary={summary}
            onExplain={(next) => {
              setChosen({ summary, index: next });
              showTable();
            }}
          />
        ) : (
          <>
            <SubjectTable
              summary={summary}
              selected={subject ? undefined : index}
              onSelect={(next) => {
                setTyped('');
                setChosen({ summary, index: next });
              }}
            />
            <section className="binding-notes" aria-label="Why" ref={notes} tabIndex={0}>
              {fault ? (
                <Callout tone="bad" next={fault.next} code={fault.code}>
                  {fault.message}
                </Callout>
              ) : (
                <SubjectDetail query={query} of={summary} />
              )}
              {[...(failure ? [failure] : []), ...warnings.slice(0, mostWarningsShown)].map(
                (warning, place) => (
                  <Callout key={place} tone="caution" next={warning.next} code={warning.code}>
                    {warning.message}
                  </Callout>
                ),
              )}
              {warnings.length > mostWarningsShown && (
                <Callout tone="quiet">sinkbench bindings prints the rest.</Callout>
              )}
            </section>
          </>
        )}
      </div>
    </>
  );
}

export function BindingsPanel(): ReactElement {
  const { pending, summary, failure } = useCheck();
  const canCheck = useMainState(({ target, job }) => target?.health.state === 'connected' && job?.runnable);
  const isUnchecked = !summary && !failure;

  const isOutdated = useIsCheckOutdated();
  const endedRun = useMainState(({ run, busy }) => (busy ? undefined : run?.showing));

  // Only over a connection that is open already: showing this tab must not reach a new server.
  const checkIfDue = useEffectEvent(() => {
    if (canCheck && !pending && (isUnchecked || isOutdated)) void checkBindings();
  });
  useEffect(() => checkIfDue(), [canCheck, isUnchecked, endedRun]);

  if (summary) return <BindingResults summary={summary} />;
  if (pending) return <Empty icon={Route} title="Checking…" />;
  return (
    <Empty
      icon={Route}
      title={failure ? 'The bindings could not be checked' : 'Bindings not checked'}
      buttons={<Button onPress={() => void checkBindings()}>{failure ? 'Try Again' : 'Check Now'}</Button>}
    >
      {failure
        ? `${failure.message} ${failure.next ?? ''}`
        : 'Asks the target which stream would take each subject. Nothing is stored or delivered.'}
    </Empty>
  );
}
