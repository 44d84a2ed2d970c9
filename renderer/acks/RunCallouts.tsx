import type { ReactElement } from 'react';
import { rowsIn } from '../../shared/run/ack';
import { doubtsOf, runWarningsOf, resumeWarnings } from '../../shared/run/run-warnings';
import { describeMiss, type CheckResult } from '../../shared/run/verdict';
import { spanText } from '../../shared/streams/stream';
import { counted } from '../../shared/text/figures';
import type { RunView } from '../../shared/view/run';
import { sandboxTarget } from '../../shared/view/target';
import { useMainState } from '../ipc/state';
import { momentOf } from '../history/moment';
import { publish, publishOnSandbox, replay, useIsRunOutdated } from '../run/publishing';
import { ShowWhyButton } from '../bindings/CheckBindingsButton';
import { showResults } from '../navigation/panes';
import { openLogin } from '../target/connections-dialog';
import { Button } from '../ui/Button';
import { Callout } from '../ui/status';

function Ending({ run }: { run: RunView }): ReactElement | null {
  const { failure, ending, totals } = run.progress;
  const onSandbox = run.target.id === sandboxTarget;
  // The sandbox of a past run is gone, and a bad row needs an edit, after which the job is another.
  const resume = run.resumable &&
    !(run.past && onSandbox) &&
    (ending !== 'bad-row' || totals.unknown > 0) && (
      <Button onPress={() => void publish({ kind: 'resume' })}>Resume Run</Button>
    );
  const offer = ending === 'unreachable' && !onSandbox && (
    <Button onPress={() => void publishOnSandbox()}>Use the Sandbox</Button>
  );
  const login = (failure?.code === 'auth-required' || failure?.code === 'auth-failed') &&
    !onSandbox &&
    !run.past && <Button onPress={() => void openLogin()}>Log In…</Button>;
  const why = failure?.code === 'no-stream' && <ShowWhyButton />;
  if (failure) {
    return (
      <Callout tone="bad" next={failure.next} code={failure.code} buttons={login || offer || resume || why}>
        {failure.message}
      </Callout>
    );
  }
  if (!resume) return null;
  return (
    <Callout tone="quiet" buttons={resume}>
      {ending === 'stopped'
        ? `Stopped with ${counted(totals.unsent, 'row')} unsent.`
        : 'Some rows got no answer.'}
    </Callout>
  );
}

/** What a resumed run cannot be sure of, for as long as it goes on. */
export function ResumeWarnings(): ReactElement | null {
  const warnings = useMainState(({ run }) => (run ? resumeWarnings(run.progress).join(' ') : ''));
  return warnings === '' ? null : <Callout tone="caution">{warnings}</Callout>;
}

function CheckCallout({ check: { failure, sentences = [] } }: { check: CheckResult }): ReactElement | null {
  if (!failure && sentences.length === 0) return null;
  return (
    <Callout tone={failure ? 'bad' : 'good'} next={failure?.next} code={failure?.code}>
      {[failure?.message ?? [], sentences].flat().join(' ')}
    </Callout>
  );
}

/** Explains a run of which the stream kept nothing, and offers a way to have the rows stored. */
function AllDuplicates({
  run: { progress, extent, target, duplicateWindowMs },
}: {
  run: RunView;
}): ReactElement | null {
  const { duplicate } = progress.totals;
  if (extent !== 'whole' || duplicate === 0 || duplicate < rowsIn(progress.totals)) return null;
  const window = duplicateWindowMs ? `of ${spanText(duplicateWindowMs * 1e6)}` : '(2m unless it is set)';
  const buttons = (
    <>
      {target.id === sandboxTarget && <Button onPress={() => void replay()}>Reset and Replay</Button>}
      <Button onPress={() => void publish({ kind: 'all', freshIds: true })}>Publish with Fresh Ids</Button>
    </>
  );
  return (
    <Callout tone="caution" buttons={buttons}>
      Nothing was stored: the stream saw these ids within its duplicate window {window}.
    </Callout>
  );
}

/** What an ended run's totals alone do not say. */
export function RunCallouts({ run }: { run: RunView }): ReactElement {
  const { progress, verdict } = run;
  const warnings = runWarningsOf(progress);
  const isInDoubt = progress.drill?.storedTwice || doubtsOf(progress).length > 0;
  const isOutdated = useIsRunOutdated();
  const [firstMiss] = verdict?.misses ?? [];
  return (
    <>
      {run.past && (
        <Callout tone="quiet">
          {run.job} to {run.target.label}, {momentOf(run.startedAt)}.
          {isOutdated && ' The job may have changed since.'}
        </Callout>
      )}
      <Ending run={run} />
      {!verdict?.expectations && <AllDuplicates run={run} />}
      {run.hasFreshIds && (
        <Callout tone="info">
          For this run only, each id ends in -{progress.id}. The job is unchanged.
        </Callout>
      )}
      {verdict && firstMiss && (
        <Callout tone="bad" buttons={<Button onPress={() => showResults('expectations')}>Show</Button>}>
          {counted(verdict.missCount, 'expectation')} missed, first {describeMiss(firstMiss)}.
          {isOutdated && !run.past && ' The job has changed since.'}
        </Callout>
      )}
      {verdict?.checks.map((check) => (
        <CheckCallout key={check.name} check={check} />
      ))}
      {warnings.length > 0 && <Callout tone={isInDoubt ? 'caution' : 'good'}>{warnings.join(' ')}</Callout>}
      {run.replayedWithoutIds && (
        <Callout tone="info" next="Native mode with an id field has repeats dropped.">
          JSON mode sends no message ids, so this replay stored every row again.
        </Callout>
      )}
    </>
  );
}
