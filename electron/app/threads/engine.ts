import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { notifyFailure, rendererAttached } from '../ipc/broadcast';
import type { EngineListener, EngineThread } from './engine-thread/entry';
import startEngineThread from './engine-thread/entry?nodeWorker';
import type { Reports } from './engine-thread/reports';
import { lazyThread } from './thread';

export const engineEvents = new EventEmitter<Reports>();

/** The engine has a thread of its own, so neither the window's requests nor a run ever wait for the other. */
export const engineThread = lazyThread<EngineThread, EngineListener>(
  async () => {
    // Nothing can be published before then, and starting sooner would slow the page's own start.
    await rendererAttached;
    return startEngineThread({ workerData: { runsFolder: join(app.getPath('userData'), 'runs') } });
  },
  { hear: (name, ...report) => void (engineEvents as EventEmitter).emit(name, ...report) },
  (error) => {
    engineEvents.emit('run', undefined);
    engineEvents.emit('health', { state: 'idle' });
    notifyFailure(error);
  },
);
