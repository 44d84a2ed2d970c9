import { setImmediate } from 'node:timers/promises';
import type { Job } from '../../../shared/job/job';
import { masked } from '../../../shared/job/secrets/masked';
import type { Outgoing } from '../../../shared/message/message';
import { Judge } from '../checks/expectations';
import { newRunId } from '../ledger/run-id';
import { feedsOf } from '../sources/feeds';

export interface PlannedRow {
  readonly sink: string;
  readonly outgoing: Outgoing;
  /** It has no message, and the job's `expect` does not say that it should fail. */
  readonly isUnexpected: boolean;
}

/** What a run would make of each row, without connecting. It goes on past bad rows. */
export async function* plannedRows(job: Job): AsyncIterable<PlannedRow[]> {
  const { isExpected } = new Judge(job.bench.expect);
  for (const feed of feedsOf(job, { runId: newRunId(), clock: new Date() })) {
    const { sink } = feed;
    for await (const batch of feed.batches()) {
      yield batch.map((outgoing) => ({
        sink,
        outgoing: outgoing.failure
          ? { ...outgoing, failure: masked(outgoing.failure, job.secrets) }
          : outgoing,
        isUnexpected: !outgoing.message && !isExpected({ sink, row: outgoing.row, outcome: 'failed' }),
      }));
      await setImmediate();
    }
  }
}
