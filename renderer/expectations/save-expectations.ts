import { main } from '../ipc/requests';
import { editJob } from '../job/edit-job';
import { replay } from '../run/publishing';
import { notify } from '../ui/notices';

/** Writes the shown run into the job as `bench.expect`. */
export async function saveExpectations(): Promise<void> {
  const value = await main.runExpectations();
  if (value === 'replay') {
    await replay();
    return saveExpectations();
  }
  if (value && (await editJob({ type: 'set-bench', path: ['expect'], value }))) {
    notify({ tone: 'info', message: 'The run was written into the job as bench.expect.' });
  }
}
