import { z } from 'zod';
import { mostRowsInPage, type RowPage, type RowQuery, type GridRow } from '../../../shared/view/grid';
import type { StageQuery, StagePage } from '../../../shared/view/stage';
import { analysed } from '../open-jobs/analysis';
import type { OpenJob } from '../open-jobs/open-job';
import type { SentRow } from '../threads/job-thread/sent-rows';
import { nothing, type Handlers } from './serve';
import { theWindow } from '../window/window';
import { index } from './shapes';

async function withAcks<Line extends GridRow>(
  job: OpenJob,
  sink: string | undefined,
  rows: readonly Line[],
  sent: readonly (SentRow | undefined)[],
): Promise<readonly Line[]> {
  if (sink === undefined || !sent.some(Boolean)) return rows;
  const acks = await job.engine.lastAcks(
    sink,
    sent.map((was) => was?.row ?? 0),
  );
  return rows.map((row, at) => {
    const [ack, was] = [acks[at], sent[at]];
    // A filter that was changed since the run gives the same number to another row.
    const isOthers =
      ack?.sourceRow !== undefined && was?.sourceRow !== undefined && ack.sourceRow !== was.sourceRow;
    return isOthers ? row : { ...row, ack, changedSinceAck: was?.changed };
  });
}

async function rowPage(job: OpenJob, query: RowQuery): Promise<RowPage | undefined> {
  if (query.upToDate) await analysed(job);
  const { page, sent = [] } = (await job.analyser.rowPage(query)) ?? {};
  return page && { ...page, rows: await withAcks(job, query.sink, page.rows, sent) };
}

async function stagePage(job: OpenJob, query: StageQuery): Promise<StagePage | undefined> {
  const { page, sent = [] } = (await job.analyser.stagePage(query)) ?? {};
  return page && { ...page, lines: await withAcks(job, query.sink, page.lines, sent) };
}

export const gridHandlers = {
  rowPage: [
    z.object({
      source: z.string(),
      sink: z.string().optional(),
      indexes: z.array(index).max(mostRowsInPage),
      upToDate: z.boolean().optional(),
    }),
    rowPage,
  ],
  stagePage: [
    z.object({
      sink: z.string(),
      input: index,
      stage: index,
      first: index,
      count: index.max(mostRowsInPage),
      selected: index,
    }),
    stagePage,
  ],
  findRow: [
    z.object({ source: z.string(), text: z.string().min(1), from: z.int().min(-1), backwards: z.boolean() }),
    ({ analyser }, search) => analyser.findRow(search),
    'verbatim',
  ],
  paste: [nothing, () => theWindow().webContents.paste()],
} satisfies Partial<Handlers>;
