import { EventEmitter } from 'node:events';
import type { RunView } from '../../shared/view/run';
import type { Health } from '../../shared/view/target';
import { notifyFailure } from './broadcast';
import type { EngineListener, EngineThread } from './engine-thread/entry';
import startEngineThread from './engine-thread/entry?nodeWorker';
import { lazyThread } from './thread';

export const engineEvents = new EventEmitter<{ run: [RunView | undefined]; health: [Health] }>();

/** The engine has a thread of its own, so neither the window's requests nor a run ever wait for the other. */
export const engineThread = lazyThread<EngineThread, EngineListener>(
  () => startEngineThread({}),
  {
    onRun: (run) => void engineEvents.emit('run', run),
    onHealth: (health) => void engineEvents.emit('health', health),
  },
  (error) => {
    engineEvents.emit('run', undefined);
    engineEvents.emit('health', { state: 'idle' });
    notifyFailure(error);
  },
);
