import type { RowCommand } from '../../shared/edit/command';
import { fileNameOf } from '../../shared/job/fixture';
import type { SourceView } from '../../shared/view/job';
import { main } from '../ipc/requests';
import { editJob } from '../job/edit-job';
import { currentSelection } from '../job/selection';
import { type ShownNotice, notify } from '../ui/notices';

/** The first listed row takes the place of the generated ones. */
export function firstOwnRow(source: string): RowCommand {
  return { type: 'add-rows', source, at: 0, rows: [{ kind: 'INSERT', values: [] }] };
}

function waysForward({ name, kind, fixture }: SourceView): ShownNotice['actions'] {
  if (kind === 'generated') return [{ label: 'Write My Own Rows', run: () => editJob(firstOwnRow(name)) }];
  if (kind === 'unsupported' && !fixture) return [{ label: 'Import Rows…', run: () => main.chooseRows() }];
  const openFile = { label: 'Open the File', run: () => main.openRowsFile(name) };
  if (!fixture) return [openFile];
  return [
    openFile,
    { label: 'Copy Rows into the Job…', run: () => main.reviewFixture({ source: name, wantsInline: true }) },
    { label: 'Set Types…', run: () => main.reviewFixture({ source: name }) },
  ];
}

/** Answers a change to rows or columns that the job's text does not hold with what the user can do instead. */
export function offerWayForward(reason?: string): void {
  const { source } = currentSelection();
  if (!source) return;
  const origin =
    source.kind === 'generated'
      ? 'are generated'
      : `come from ${source.fixture ? fileNameOf(source.fixture) : 'a file'}`;
  notify({
    tone: 'caution',
    message: reason ?? `These rows ${origin}, so they cannot be changed here.`,
    actions: waysForward(source),
  });
}
