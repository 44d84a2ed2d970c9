import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { checkRows } from '../../../../shared/job/check/check-rows';
import type { AckFilter } from '../../../../shared/run/ack';
import type { SinkRow } from '../../../../shared/view/job';
import { purgeStream } from '../../../engine/streams/sandbox-streams';
import { loadInput, runnableJob, type JobInput } from '../job-input';
import { serveJobs } from '../per-job';
import { link } from '../thread';
import { bindingFunctions, landingAt } from './bindings';
import { stopWatchingHealth, testTarget, watchHealth } from './health';
import { loadHistory, pastRun } from './history';
import { JobInEngine } from './job-in-engine';
import { urlsOfJob } from './job-urls';
import { publish, resetSandbox, stopRun, togglePause, killSandboxNode } from './playing';
import { reports, type Reports } from './reports';
import { exportShownRun, exportSuite, shownExpectations, shownCause, acceptMessages } from './results';
import type { AckQuery } from './shown-acks';
import { showPastRun } from './shown-run';
import { streamFunctions, streamsAt } from './streams';
import { verifyFunctions } from './verifying';

const jobFunctions = {
  watchHealth,
  stopWatchingHealth,
  publish,
  stopRun,
  togglePause,
  killSandboxNode,
  resetSandbox,
  ackPage: ({ acks }: JobInEngine, query: AckQuery) => acks.page(query),
  ackIndex: ({ acks }: JobInEngine, row: SinkRow, filter: AckFilter) => acks.indexOf(row, filter),
  lastAcks: ({ acks }: JobInEngine, sink: string, rows: readonly number[]) => acks.lastAcks(sink, rows),
  duplicateOrigin: ({ acks }: JobInEngine, row: SinkRow) => acks.duplicateOrigin(row),
  speedSamples: ({ shown }: JobInEngine) => shown?.record.samples ?? [],
  showPastRun,
  shownExpectations,
  acceptMessages,
  shownCause,
  exportShownRun,
  ...bindingFunctions,
  ...streamFunctions,
  ...verifyFunctions,
};

const functions = {
  ...serveJobs((id) => new JobInEngine(id), jobFunctions),
  testTarget,
  pastRun,
  exportSuite,
  layoutOfJob: (input: JobInput) => runnableJob(input).bench.layout,
  urlsOfJob,
  diagnosticsOf(input: JobInput) {
    const loaded = loadInput(input);
    return [...loaded.diagnostics, ...checkRows(loaded)];
  },
  streamsAt,
  landingAt,
  purgeStream,
};

export type EngineFunctions = typeof jobFunctions;
export type EngineThread = typeof functions;

export interface EngineListener {
  hear<Name extends keyof Reports>(name: Name, ...report: Reports[Name]): void;
}

if (parentPort) {
  // When cores are short, the window comes before the run. Only on Linux is a priority the thread's own.
  if (process.platform === 'linux')
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const main = link<EngineListener, EngineThread>(parentPort, functions);
  for (const name of ['run', 'health', 'history'] as const) {
    reports.on(name, (...report: Reports[typeof name]) => void main.hear.asEvent(name, ...report));
  }
  loadHistory();
}
