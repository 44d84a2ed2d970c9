import './history.css';
import { ChevronDown, CircleDashed, LoaderCircle, Play, Square, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { counted, figure } from '../../shared/text/figures';
import type { SuiteJob, SuiteView } from '../../shared/view/run';
import { jobTarget, sandboxTarget } from '../../shared/view/target';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { MenuButton } from '../ui/MenuButton';
import { Callout, Status, type Tone } from '../ui/status';
import { exportActions } from './export-actions';
import { momentOf } from './moment';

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

const stateLooks: Readonly<Record<SuiteJob['state'], { tone: Tone; icon?: LucideIcon }>> = {
  waiting: { tone: 'quiet', icon: CircleDashed },
  running: { tone: 'quiet', icon: LoaderCircle },
  skipped: { tone: 'quiet', icon: CircleDashed },
  stopped: { tone: 'caution', icon: Square },
  passed: { tone: 'good' },
  failed: { tone: 'bad' },
};

function JobLine({ job, canOpen }: { job: SuiteJob; canOpen: boolean }): ReactElement {
  const open = (key: string): void => {
    close();
    void main.showRun(key);
  };
  const { runKey } = job;
  return (
    <li>
      <Status {...stateLooks[job.state]}>{job.state}</Status>
      {runKey && canOpen ? (
        <Button look="link" onPress={() => open(runKey)}>
          <span className="clipped">{job.name}</span>
        </Button>
      ) : (
        <span className="clipped">{job.name}</span>
      )}
      <span className="soft selectable">{job.detail}</span>
    </li>
  );
}

function Summary({ suite }: { suite: SuiteView }): ReactElement {
  const countOf = (wanted: SuiteJob['state']): number =>
    suite.jobs.filter(({ state }) => state === wanted).length;
  const passed = countOf('passed');
  const tone = !suite.ended
    ? 'quiet'
    : passed === suite.jobs.length
      ? 'good'
      : countOf('failed') > 0
        ? 'bad'
        : 'caution';
  return (
    <Callout tone={tone} next={suite.ended && `They ran on ${momentOf(suite.startedAt)}.`}>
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
  const running = played?.ended === false;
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
        <Button icon={Square} onPress={() => void main.stopAll()}>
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
