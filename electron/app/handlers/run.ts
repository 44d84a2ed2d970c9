import { z } from 'zod';
import { outcomes } from '../../../shared/run/ack';
import { suiteWork } from '../open-jobs/suite';
import { publish, resetSandbox } from '../open-jobs/runs';
import { nothing, type Handlers } from './serve';
import { chooseTarget, connectTarget, watchServer } from '../open-jobs/target';
import { index, ordinal, sinkRow } from './shapes';

const filter = z.object({ outcomes: z.array(z.enum(outcomes)), search: z.string() });
const pageSize = ordinal.max(1000);

const publication = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('all'), freshIds: z.boolean().optional() }),
  z.object({ kind: z.literal('rows'), sink: z.string(), rows: z.array(ordinal) }),
  sinkRow.extend({ kind: z.literal('step'), freshIds: z.boolean().optional() }),
  z.object({
    kind: z.literal('resend'),
    rows: z.enum(['failed', 'unknown']).or(z.object({ sink: z.string(), rows: z.array(ordinal) })),
  }),
  z.object({ kind: z.literal('resume') }),
]);

export const runHandlers = {
  chooseTarget: [z.string(), chooseTarget],
  watchServer: [z.string(), watchServer],
  connect: [nothing, connectTarget],
  resetSandbox: [nothing, resetSandbox],
  publish: [publication, publish],
  stop: [nothing, ({ work }) => (work.isRunning ? work : suiteWork).stop()],
  togglePause: [nothing, ({ engine }) => engine.togglePause()],
  ackPage: [
    z.object({ filter, offset: index.or(z.literal('end')), limit: pageSize }),
    ({ engine }, query) => engine.ackPage(query),
  ],
  ackIndex: [sinkRow.extend({ filter }), ({ engine }, query) => engine.ackIndex(query, query.filter)],
  lastAcks: [
    z.object({ sink: z.string(), rows: z.array(ordinal).max(1000) }),
    ({ engine }, { sink, rows }) => engine.lastAcks(sink, rows),
  ],
  duplicateOrigin: [sinkRow, ({ engine }, row) => engine.duplicateOrigin(row)],
} satisfies Partial<Handlers>;
