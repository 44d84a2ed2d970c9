import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { editJob } from '../job/edit-job';

async function nameFixtureFrom(jobPath: string, file: string): Promise<void> {
  const folder = jobPath.replace(/[^\\/]*$/, '');
  if (!file.startsWith(folder)) return;
  const value = file.slice(folder.length).replaceAll(folder.slice(-1), '/');
  if (await editJob({ type: 'set-bench', path: ['rows', 'file'], value })) await main.save();
}

/** An untitled job can name its fixture only by a full path. Saved beside it, the two should run on any machine. */
export function shortenFixturePathOnFirstSave(): void {
  useMainState.subscribe(({ document, job }, { document: before }) => {
    const file = job?.outline?.bench.rows?.file;
    if (file && document?.path && document.id === before?.id && before.path === undefined)
      void nameFixtureFrom(document.path, file);
  });
}
