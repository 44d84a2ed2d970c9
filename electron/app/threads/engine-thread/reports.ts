import { EventEmitter } from 'node:events';
import type { PastRun, RunView } from '../../../../shared/view/run';
import type { Health } from '../../../../shared/view/target';

/** What the engine thread tells the main thread unasked. */
export interface Reports {
  run: [job: number, RunView | undefined];
  health: [job: number, Health];
  history: [readonly PastRun[]];
}

export const reports = new EventEmitter<Reports>();
