import { create } from 'zustand';
import { sheetAfter, sheetOf, type Sheet, type SheetCommand } from '../../shared/grid/sheet';
import { mostRowsInPage, type RowPage } from '../../shared/view/grid';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { shownVersion } from '../job/model';
import { editJob } from '../job/edit-job';
import { onNewText } from '../job/new-text';
import { currentSelection, useChoice } from '../job/selection';
import { paceOf } from '../run/pace';

/** An edit that the page does not show yet. */
interface Pending {
  readonly command: SheetCommand;
  /** The first version of the text that holds it, once there is one. */
  version?: number;
}

/** Rows are fetched in steps of this many, with as many to spare on either side. */
const margin = 32;

/** The selected source with its pending edits. Undefined until its first page has arrived. */
export const useSheet = create<{ sheet?: Sheet }>(() => ({}));

let page: RowPage | undefined;
let pending: readonly Pending[] = [];
let wanted = { offset: 0, limit: 3 * margin };
let fetching = false;
let outdated = false;
let ackTimer: ReturnType<typeof setTimeout> | undefined;

function show(): void {
  const { version = -1, source } = page ?? {};
  pending = pending.filter((edit) => edit.version === undefined || edit.version > version);
  const commands = pending.map(({ command }) => command).filter((command) => command.source === source);
  useSheet.setState({ sheet: page && commands.reduce(sheetAfter, sheetOf(page)) });
}

/** One request is in flight at a time, so that a dragged scrollbar cannot pile them up. */
async function refresh(): Promise<void> {
  const { source, sink } = currentSelection();
  if (page && page.source !== source?.name) {
    page = undefined;
    show();
  }
  outdated = fetching;
  if (fetching || !source) return;
  fetching = true;
  try {
    const fetched = await main.rowPage({ source: source.name, sink: sink?.name, ...wanted });
    const isWanted = fetched?.document === useMainState.getState().job?.document;
    page = isWanted && fetched?.source === currentSelection().source?.name ? fetched : undefined;
    show();
  } finally {
    fetching = false;
    if (outdated) void refresh();
  }
}

export function wantRows(first: number, count: number): void {
  const offset = Math.max(0, Math.floor(first / margin) - 1) * margin;
  const limit = Math.min((Math.ceil(count / margin) + 3) * margin, mostRowsInPage);
  if (offset === wanted.offset && limit === wanted.limit) return;
  wanted = { offset, limit };
  void refresh();
}

/** Shows the change at once. It is taken back if the text refuses it. */
export async function changeSheet(command: SheetCommand): Promise<boolean> {
  const edit: Pending = { command };
  pending = [...pending, edit];
  show();
  try {
    if (await editJob(command)) edit.version = shownVersion().version;
    return edit.version !== undefined;
  } finally {
    if (edit.version === undefined) pending = pending.filter((other) => other !== edit);
    show();
  }
}

onNewText(() => {
  [page, pending] = [undefined, []];
  show();
});

useMainState.subscribe(({ job, run }, before) => {
  if (job !== before.job || (run !== before.run && run?.progress.state !== 'publishing')) void refresh();
  else if (run && run !== before.run) {
    // A fast run passes the rows in view in an instant, and needs the processor more than they do.
    const delayMs = paceOf(run.progress).rate > 1000 ? 1000 : 150;
    ackTimer ??= setTimeout(() => {
      ackTimer = undefined;
      void refresh();
    }, delayMs);
  }
});

useChoice.subscribe(({ source, sink }, before) => {
  if (source !== before.source || sink !== before.sink) void refresh();
});
