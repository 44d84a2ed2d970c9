import { z } from 'zod';
import { reportFormats } from '../../../shared/view/run';
import { exportReport, runExpectations, showRun, acceptMessages } from '../open-jobs/results';
import { nothing, type Handlers } from './serve';
import { runAll, suiteWork } from '../open-jobs/suite';

export const resultsHandlers = {
  showRun: [z.string(), showRun],
  runAll: [z.enum(['sandbox', 'target']), runAll],
  stopAll: [nothing, () => suiteWork.stop()],
  runExpectations: [nothing, runExpectations, 'verbatim'],
  acceptMessages: [z.string().optional(), acceptMessages, 'verbatim'],
  speedSamples: [nothing, ({ engine }) => engine.speedSamples()],
  exportReport: [z.object({ of: z.enum(['run', 'suite']), format: z.enum(reportFormats) }), exportReport],
} satisfies Partial<Handlers>;
