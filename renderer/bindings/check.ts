import { failureOf, type Failure } from '../../shared/run/failure';
import type { BindingSummary } from '../../shared/streams/binding';
import { createPerJob, inShownJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { analysisOfShownText } from '../job/model';
import { commitTyping } from '../job/edit-job';
import { showResults } from '../navigation/panes';

interface Check {
  /** Stands for the check that is under way. */
  readonly pending?: object;
  readonly summary?: BindingSummary;
  readonly failure?: Failure;
  /** The target that was checked. */
  readonly target?: string;
  /** The job's revision and last run at the time. Either may have changed what is bound since. */
  readonly revision?: string;
  readonly lastRun?: number;
  readonly checkedAt?: number;
}

export const useBindingsView = createPerJob<{ view: 'picture' | 'table' }>({ view: 'picture' });

export const useCheck = createPerJob<Check>({});

useMainState.subscribe(({ target }) => {
  const checked = useCheck.getState().target;
  if (checked !== undefined && checked !== target?.chosen) useCheck.setState({}, true);
});

export function useIsCheckOutdated(): boolean {
  const { revision, lastRun } = useCheck();
  return useMainState(
    ({ job, run }) => job?.revision !== revision || (run !== undefined && run.showing !== lastRun),
  );
}

export async function checkBindings(): Promise<void> {
  await commitTyping();
  const pending = {};
  const { target, run } = useMainState.getState();
  useCheck.setState({ pending, target: target?.chosen });
  showResults('bindings');
  const revision = (await inShownJob(analysisOfShownText()))?.revision;
  const found = await main.checkBindings().then(
    (summary) => ({ summary }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
  const facts = { target: target?.chosen, revision, lastRun: run?.showing, checkedAt: Date.now() };
  if (useCheck.getState().pending === pending) useCheck.setState({ ...found, ...facts }, true);
}
