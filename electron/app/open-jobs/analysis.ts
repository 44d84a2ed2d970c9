import type { JobView } from '../../../shared/view/job';
import { notifyFailure, setState } from '../ipc/broadcast';
import { currentDocument, documentEvents } from './current';
import type { JobInput } from '../threads/job-input';
import startJobThread from '../threads/job-thread/entry?nodeWorker';
import type { JobThread } from '../threads/job-thread/entry';
import { libraryEvents, reachOf } from './library';
import { lazyThread } from '../threads/thread';
import { EventEmitter } from 'node:events';

let latest: Promise<JobView> | undefined;
let timer: NodeJS.Timeout | undefined;

/** Answers about the text as it was last analysed. Await `analysed()` first for an answer about the text as it is. */
export const jobThread = lazyThread<JobThread, object>(
  () => startJobThread({}),
  {},
  () => (latest = undefined),
);

export const analysisEvents = new EventEmitter<{ analysed: [JobView] }>();

export function jobInput(): JobInput {
  const { id, version, text, path, variables, records } = currentDocument();
  return { document: id, version, text, path, variables, records, reach: reachOf(path) };
}

export function analysed(): Promise<JobView> {
  clearTimeout(timer);
  latest ??= jobThread()
    .analyse(jobInput())
    .then((view) => {
      if (view.document === currentDocument().id) {
        setState('job', view);
        analysisEvents.emit('analysed', view);
      }
      return view;
    });
  return latest;
}

/** A long text waits for a pause in the typing, since analysing it would take the processor from the editor. */
export function followDocument(): void {
  documentEvents.on('opened', () => setState('job', undefined));
  // The job may now reach includes and fixtures that it could not.
  libraryEvents.on('folderOpened', () => documentEvents.emit('changed'));
  documentEvents.on('changed', () => {
    const { text, version } = currentDocument();
    const delayMs = version === 0 ? 0 : text.length < 200_000 ? 30 : 250;
    latest = undefined;
    clearTimeout(timer);
    timer = setTimeout(() => void analysed().catch(notifyFailure), delayMs);
  });
}
