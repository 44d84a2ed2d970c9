import { z } from 'zod';
import { mostRowsInPage, type RowPage, type RowQuery } from '../../../shared/view/grid';
import { analysed, jobThread } from '../open-jobs/analysis';
import { engineThread } from '../threads/engine';
import { nothing, type Handlers } from './serve';
import { theWindow } from '../window/window';
import { index } from './shapes';

async function rowPage(query: RowQuery): Promise<RowPage | undefined> {
  if (query.upToDate) await analysed();
  const { page, sent = [] } = (await jobThread().rowPage(query)) ?? {};
  if (!page || query.sink === undefined || !sent.some(Boolean)) return page;
  const acks = await engineThread().lastAcks({ sink: query.sink, rows: sent.map((was) => was?.row ?? 0) });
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
      offset: index,
      limit: index.max(mostRowsInPage),
      upToDate: z.boolean().optional(),
    }),
    rowPage,
  ],
  paste: [nothing, () => theWindow().webContents.paste()],
} satisfies Partial<Handlers>;
