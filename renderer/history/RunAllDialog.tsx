import './history.css';
import { ChevronDown, CircleDashed, LoaderCircle, Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { describeMiss } from '../../shared/run/verdict';
import { counted, figure } from '../../shared/text/figures';
import type { SuiteJob, SuiteView } from '../../shared/view/run';
import { jobTarget, sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { useRunning } from '../run/publishing';
import { showResults } from '../navigation/panes';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { MenuButton } from '../ui/MenuButton';
import { Callout, Status } from '../ui/status';
import { exportActions } from './export-actions';
import { totalsText } from './totals-text';

const useOpen = create<boolean>(() => false);

export function openRunAll(): void {
  if (useMainState.getState().library?.folder) useOpen.setState(true, true);
  else
    void main
      .chooseFolder()
      .then(() => useOpen.setState(Boolean(useMainState.getState().library?.folder), true));
}

function close(): void {
  useOpen.setState(false, true);
}

const hasPassed = ({ run }: SuiteJob): boolean => run?.verdict?.passed === true;

function detailOf(job: SuiteJob): string | undefined {
  if (!job.run) return job.failure?.message;
  const { progress, verdict } = job.run;
  const [miss] = verdict?.misses ?? [];
  if (miss) return describeMiss(miss);
  const failure = progress.failure ?? verdict?.checks.find((check) => check.failure)?.failure;
  return failure?.message ?? totalsText(progress.totals);
}

function JobState({ job }: { job: SuiteJob }): ReactElement {
  if (job.state === 'ended')
    return hasPassed(job) ? <Status tone="good">passed</Status> : <Status tone="bad">failed</Status>;
  return (
    <Status tone="quiet" icon={job.state === 'running' ? LoaderCircle : CircleDashed}>
      {job.state}
    </Status>
  );
}

function JobLine({ job, canOpen }: { job: SuiteJob; canOpen: boolean }): ReactElement {
  const open = async (key: string): Promise<void> => {
    close();
    await main.showRun(key);
    showResults('acks');
  };
  const { run } = job;
  return (
    <li>
      <JobState job={job} />
      {run && canOpen ? (
        <Button look="link" onPress={() => void open(run.key)}>
          <span className="clipped">{job.name}</span>
        </Button>
      ) : (
        <span className="clipped">{job.name}</span>
      )}
      <span className="soft selectable">{detailOf(job)}</span>
    </li>
  );
}

function Summary({ suite }: { suite: SuiteView }): ReactElement {
  const passed = suite.jobs.filter(hasPassed).length;
  const tone = !suite.ended ? 'quiet' : passed === suite.jobs.length ? 'good' : 'bad';
  return (
    <Callout tone={tone}>
      {figure(passed)} of {counted(suite.jobs.length, 'job')} passed on {suite.target}
      {suite.ended ? '.' : ' so far.'}
    </Callout>
  );
}

export function RunAllDialog(): ReactElement | null {
  const isOpen = useOpen();
  const folder = useMainState((state) => state.library?.folder);
  const played = useMainState((state) => state.suite);
  const target = useMainState((state) => state.target?.options.find(({ id }) => id === state.target?.chosen));
  const running = useRunning();
  if (!isOpen || !folder) return null;

  const waiting = folder.jobs.map(({ name }): SuiteJob => ({ name, state: 'waiting' }));
  const namesOf = (jobs: readonly SuiteJob[]): string => jobs.map(({ name }) => name).join('\n');
  const suite = played && namesOf(played.jobs) === namesOf(waiting) ? played : undefined;
  const buttons = (
    <>
      <MenuButton actions={exportActions('suite')}>
        <Button isDisabled={!suite?.ended}>
          Export <ChevronDown aria-hidden />
        </Button>
      </MenuButton>
      <span className="spacer" />
      <Button onPress={close}>Close</Button>
      {running && (
        <Button icon={Square} onPress={() => void main.stop()}>
          Stop
        </Button>
      )}
      {!running && target && target.id !== sandboxTarget && (
        <Button onPress={() => void main.runAll('target')}>
          Run on {target.id === jobTarget ? 'Each Job’s URL' : target.label}
        </Button>
      )}
      <Button look="primary" icon={Play} isDisabled={running} onPress={() => void main.runAll('sandbox')}>
        Run on Sandbox
      </Button>
    </>
  );
  return (
    <Dialog title={`Run all jobs in ${folder.name}`} width={720} onClose={close} buttons={buttons}>
      {suite ? (
        <Summary suite={suite} />
      ) : (
        <p className="soft">On the sandbox, each job starts with empty streams.</p>
      )}
      <ul className="suite-jobs" aria-label="Jobs" tabIndex={0}>
        {(suite?.jobs ?? waiting).map((job) => (
          <JobLine key={job.name} job={job} canOpen={!running} />
        ))}
      </ul>
    </Dialog>
  );
}
