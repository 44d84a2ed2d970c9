import { create } from 'zustand';
import { span } from '../../shared/grid/blocks';
import { sheetAfter, sheetOf, type Sheet, type SheetCommand } from '../../shared/grid/sheet';
import { failureOf } from '../../shared/run/failure';
import { mostRowsInPage, type RowPage } from '../../shared/view/grid';
import { perJob, onJobShown } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { shownVersion } from '../job/model';
import { editJob } from '../job/edit-job';
import { currentSelection, useChoice } from '../job/selection';
import { paceOf } from '../run/pace';
import { offerWayForward } from './read-only';

/** An edit that the page does not show yet. */
interface Pending {
  readonly commands: readonly SheetCommand[];
  /** The first version of the text that holds it, once there is one. */
  version?: number;
}

/** Rows are fetched in steps of this many, with as many to spare on either side. */
const margin = 32;

/** The selected source with its pending edits. Undefined until its first page has arrived. */
export const useSheet = create<{ sheet?: Sheet }>(() => ({}));

interface Fetched {
  page?: RowPage;
  pending: readonly Pending[];
  wanted: readonly number[];
  isFetching?: boolean;
  isOutdated?: boolean;
}

const ofJob = perJob((): Fetched => ({ pending: [], wanted: span(0, 3 * margin - 1) }));
let ackTimer: ReturnType<typeof setTimeout> | undefined;

function show(): void {
  const own = ofJob();
  const { version = -1, source } = own.page ?? {};
  own.pending = own.pending.filter((edit) => edit.version === undefined || edit.version > version);
  const commands = own.pending
    .flatMap((edit) => edit.commands)
    .filter((command) => command.source === source);
  useSheet.setState({ sheet: own.page && commands.reduce(sheetAfter, sheetOf(own.page)) });
}

/** One request is in flight at a time, so that a dragged scrollbar cannot pile them up. */
async function refresh(): Promise<void> {
  const own = ofJob();
  const { source, sink } = currentSelection();
  if (own.page && own.page.source !== source?.name) {
    own.page = undefined;
    show();
  }
  own.isOutdated = own.isFetching;
  if (own.isFetching || !source) return;
  own.isFetching = true;
  try {
    const fetched = await main.rowPage({ source: source.name, sink: sink?.name, indexes: own.wanted });
    own.page = fetched?.source === currentSelection().source?.name ? fetched : undefined;
    show();
  } finally {
    own.isFetching = false;
    if (own.isOutdated) void refresh();
  }
}

/** Fetches the rows on these lines of the grid. `filtered` gives the row of each line, if not all rows are shown. */
export function wantRows(first: number, count: number, filtered?: readonly number[]): void {
  const offset = Math.max(0, Math.floor(first / margin) - 1) * margin;
  const end = offset + Math.min((Math.ceil(count / margin) + 3) * margin, mostRowsInPage);
  const wanted = filtered?.slice(offset, end) ?? span(offset, end - 1);
  if (wanted.join() === ofJob().wanted.join()) return;
  ofJob().wanted = wanted;
  void refresh();
}

const readOnlyCodes = ['schema-inferred', 'source-replaced'];

/** Shows the changes at once, and makes them one step of undo. They are taken back if the text refuses one. */
export async function changeSheet(...commands: readonly SheetCommand[]): Promise<void> {
  const own = ofJob();
  const edit: Pending = { commands };
  own.pending = [...own.pending, edit];
  show();
  try {
    if (await editJob(...commands)) edit.version = shownVersion().version;
  } catch (error) {
    const { code, message } = failureOf(error);
    if (!readOnlyCodes.includes(code)) throw error;
    offerWayForward(message);
  } finally {
    if (edit.version === undefined) own.pending = own.pending.filter((other) => other !== edit);
    show();
  }
}

onJobShown(show);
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
