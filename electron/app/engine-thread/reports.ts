import { EventEmitter } from 'node:events';
import type { RunView } from '../../../shared/view/run';
import type { Health } from '../../../shared/view/target';

/** What the engine thread tells the main thread unasked. */
export const reports = new EventEmitter<{ run: [RunView | undefined]; health: [Health] }>();
