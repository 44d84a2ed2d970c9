import { z } from 'zod';
import { droppedChannel } from '../../../shared/ipc/channels';
import { openPath } from '../open-jobs/opening';
import { beginImport, isFileOfRows } from '../open-jobs/fixtures';
import { serve, serveRequests, type Handlers } from './serve';
import { connectionHandlers } from './connections';
import { documentHandlers } from './document';
import { fixtureHandlers } from './fixtures';
import { gridHandlers } from './grid';
import { jobHandlers } from './job';
import { languageHandlers } from './language';
import { resultsHandlers } from './results';
import { runHandlers } from './run';
import { shellHandlers } from './shell';
import { streamHandlers } from './streams';
import { tabHandlers } from './tabs';

/** Answers every request of the contract, and returns their names. */
export function serveAll(): string[] {
  const handlers: Handlers = {
    ...shellHandlers,
    ...tabHandlers,
    ...documentHandlers,
    ...fixtureHandlers,
    ...gridHandlers,
    ...jobHandlers,
    ...languageHandlers,
    ...connectionHandlers,
    ...runHandlers,
    ...streamHandlers,
    ...resultsHandlers,
  };
  serveRequests(handlers);
  serve(droppedChannel, [
    z.string().min(1),
    (job, path) => (isFileOfRows(path) ? beginImport(job, path) : openPath(path)),
  ]);
  return Object.keys(handlers);
}
