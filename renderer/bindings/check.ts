import { create } from 'zustand';
import type { States } from '../../shared/ipc/channels';
import { failureOf, type Failure } from '../../shared/run/failure';
import type { BindingSummary } from '../../shared/streams/binding';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { shownVersion } from '../job/model';
import { editsApplied } from '../job/edit-job';
import { showResults } from '../navigation/panes';

interface Check {
  /** Stands for the check that is under way. */
  readonly pending?: object;
  readonly summary?: BindingSummary;
  readonly failure?: Failure;
  /** Of the text that was checked. */
  readonly version?: number;
}

export const useCheck = create<Check>(() => ({}));

const subjectOf = ({ document, target }: Partial<States>): string => `${document?.id} ${target?.chosen}`;

useMainState.subscribe((now, before) => {
  if (subjectOf(now) !== subjectOf(before)) useCheck.setState({}, true);
});

export async function checkBindings(): Promise<void> {
  const pending = {};
  useCheck.setState({ pending });
  showResults('bindings');
  await editsApplied();
  const { version } = shownVersion();
  const found = await main.checkBindings().then(
    (summary) => ({ summary }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
  if (useCheck.getState().pending === pending) useCheck.setState({ ...found, version }, true);
}
