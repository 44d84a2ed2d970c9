import { parentPort } from 'node:worker_threads';
import type { RunView } from '../../../shared/view/run';
import type { Health } from '../../../shared/view/target';
import { link } from '../thread';
import { stopWatchingHealth, testTarget, watchHealth } from './health';
import { forgetRuns, publish, resetSandbox, stopRun, togglePause } from './playing';
import { reports } from './reports';
import { ackIndex, ackPage, duplicateOrigin, lastAcks } from './shown-acks';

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
};

export type EngineThread = typeof functions;

export interface EngineListener {
  onRun(run: RunView | undefined): void;
  onHealth(health: Health): void;
}

if (parentPort) {
  const main = link<EngineListener, EngineThread>(parentPort, functions);
  reports.on('run', (run) => void main.onRun.asEvent(run));
  reports.on('health', (health) => void main.onHealth.asEvent(health));
}
