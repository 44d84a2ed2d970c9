import { z } from 'zod';
import { mostRowsInPage, type RowPage, type RowQuery } from '../../../shared/view/grid';
import { analysed } from '../open-jobs/analysis';
import type { OpenJob } from '../open-jobs/open-job';
import { nothing, type Handlers } from './serve';
import { theWindow } from '../window/window';
import { index } from './shapes';

async function rowPage(job: OpenJob, query: RowQuery): Promise<RowPage | undefined> {
  if (query.upToDate) await analysed(job);
  const { page, sent = [] } = (await job.analyser.rowPage(query)) ?? {};
  if (!page || query.sink === undefined || !sent.some(Boolean)) return page;
  const acks = await job.engine.lastAcks(
    query.sink,
    sent.map((was) => was?.row ?? 0),
  );
  return {
    ...page,
    rows: page.rows.map((row, at) => ({ ...row, ack: acks[at], changedSinceAck: sent[at]?.changed })),
  };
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
  findRow: [
    z.object({ source: z.string(), text: z.string().min(1), from: z.int().min(-1), backwards: z.boolean() }),
    ({ analyser }, search) => analyser.findRow(search),
    'verbatim',
  ],
  paste: [nothing, () => theWindow().webContents.paste()],
} satisfies Partial<Handlers>;
