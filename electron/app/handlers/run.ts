import { z } from 'zod';
import { outcomes } from '../../../shared/run/ack';
import { engineThread } from '../threads/engine';
import { publish, resetSandbox, stopRun } from '../open-jobs/runs';
import { nothing, type Handlers } from './serve';
import { chooseTarget, connectTarget, watchServer } from '../open-jobs/target';
import { index, ordinal, sinkRow } from './shapes';

const filter = z.object({ outcomes: z.array(z.enum(outcomes)), search: z.string() });
const pageSize = ordinal.max(1000);

const publication = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('all') }),
  z.object({ kind: z.literal('rows'), sink: z.string(), rows: z.array(ordinal) }),
  sinkRow.extend({ kind: z.literal('step') }),
  z.object({ kind: z.literal('resend'), outcome: z.enum(['failed', 'unknown']) }),
  z.object({ kind: z.literal('resume') }),
]);

export const runHandlers = {
  chooseTarget: [z.string(), chooseTarget],
  watchServer: [z.string(), watchServer],
  connect: [nothing, connectTarget],
  resetSandbox: [nothing, resetSandbox],
  publish: [publication, publish],
  stop: [nothing, stopRun],
  togglePause: [nothing, () => engineThread().togglePause()],
  ackPage: [
    z.object({ filter, offset: index.or(z.literal('end')), limit: pageSize }),
    (query) => engineThread().ackPage(query),
  ],
  ackIndex: [sinkRow.extend({ filter }), (query) => engineThread().ackIndex(query)],
  lastAcks: [
    z.object({ sink: z.string(), rows: z.array(ordinal).max(1000) }),
    (query) => engineThread().lastAcks(query),
  ],
  duplicateOrigin: [sinkRow, (row) => engineThread().duplicateOrigin(row)],
} satisfies Partial<Handlers>;
