import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { link } from '../thread';
import { bindingFunctions } from './bindings';
import { stopWatchingHealth, testTarget, watchHealth } from './health';
import { jobPathOf, loadHistory } from './history';
import { forgetRuns, publish, resetSandbox, stopRun, togglePause } from './playing';
import { remoteUrls } from './remote-urls';
import { reports, type Reports } from './reports';
import { exportShownRun, exportSuite, shownExpectations } from './results';
import { ackIndex, ackPage, duplicateOrigin, lastAcks } from './shown-acks';
import { showPastRun, speedSamples } from './shown-run';
import { streamFunctions } from './streams';
import { verifyFunctions } from './verifying';

const functions = {
  watchHealth,
  stopWatchingHealth,
  testTarget,
  publish,
  stopRun,
  togglePause,
  resetSandbox,
  forgetRuns,
  ackPage,
  ackIndex,
  lastAcks,
  duplicateOrigin,
  showPastRun,
  jobPathOf,
  speedSamples,
  shownExpectations,
  exportShownRun,
  exportSuite,
  remoteUrls,
  ...bindingFunctions,
  ...streamFunctions,
  ...verifyFunctions,
};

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
