import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { notifyFailure, rendererAttached } from '../ipc/broadcast';
import type { EngineListener, EngineThread, EngineFunctions } from './engine-thread/entry';
import startEngineThread from './engine-thread/entry?nodeWorker';
import type { Reports } from './engine-thread/reports';
import { type ForOneJob, forOneJob } from './per-job';
import { lazyThread } from './thread';

export const engineEvents = new EventEmitter<Reports & { died: [] }>();

/** The engine has a thread of its own, so neither the window's requests nor a run ever wait for the other. */
export const engineThread = lazyThread<EngineThread, EngineListener>(
  async () => {
    // Nothing can be published before then, and starting sooner would slow the page's own start.
    await rendererAttached;
    return startEngineThread({ workerData: { runsFolder: join(app.getPath('userData'), 'runs') } });
  },
  { hear: (name, ...report) => void (engineEvents as EventEmitter).emit(name, ...report) },
  (error) => {
    engineEvents.emit('died');
    notifyFailure(error);
  },
);

export type EngineOfJob = ForOneJob<EngineFunctions>;

export const engineOf = (job: number): EngineOfJob => forOneJob(engineThread, job);
