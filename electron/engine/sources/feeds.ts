import { mostRows } from '../../../shared/job/bench';
import type { Job, Sink } from '../../../shared/job/job';
import { idHeader } from '../../../shared/message/headers';
import type { Outgoing } from '../../../shared/message/message';
import { compilePipeline } from '../../../shared/pipeline/pipeline';
import { FailureError } from '../../../shared/run/failure';
import type { Header } from '../../../shared/message/message';
import type { Feed } from './feed';
import { sinkRows } from './sink-rows';

export interface FeedOptions {
  /** What `{{run}}` gives. */
  readonly runId: string;
  /** When the run began. The same id and clock give the same messages. */
  readonly clock: Date;
  /** The row numbers to send, by sink; a sink that is absent sends nothing. The rows keep their numbers. */
  readonly selection?: ReadonlyMap<string, ReadonlySet<number>>;
  /** Appends the run's id to every message id, so that no stream takes a row for one of an earlier run. */
  readonly freshIds?: boolean;
}

function withFreshId(outgoing: Outgoing, runId: string): Outgoing {
  const { message } = outgoing;
  if (!message) return outgoing;
  const fresh = (id: string): string => `${id}-${runId}`;
  const headers = message.headers.map(([key, value]): Header => [
    key,
    key === idHeader ? fresh(value) : value,
  ]);
  return { ...outgoing, message: { ...message, id: message.id && fresh(message.id), headers } };
}

function feedOf(sink: Sink, job: Job, { runId, clock, selection, freshIds }: FeedOptions): Feed {
  const { bench, secrets } = job;
  const pipeline = compilePipeline(job, sink, { runId, clock });
  const rows = sinkRows(sink, pipeline, bench.repeat, { clock, seed: bench.seed });
  const selected = selection?.get(sink.name);
  const chosen = selected && [...selected].filter((row) => row >= 1 && row <= (rows.total ?? Infinity));
  const last = chosen?.reduce((greatest, row) => Math.max(greatest, row), 0) ?? Infinity;
  return {
    sink: sink.name,
    target: sink.target,
    secrets,
    totalRows: chosen?.length ?? rows.total,
    async *batches() {
      let number = 0;
      for await (const batch of rows.batches()) {
        const outgoing: Outgoing[] = [];
        for (const row of batch) {
          if (++number <= mostRows && (!selected || selected.has(number)))
            outgoing.push(pipeline.toOutgoing(row, number));
        }
        // Also when empty: whoever pulls gets the chance to pause or stop while rows are skipped.
        yield freshIds ? outgoing.map((each) => withFreshId(each, runId)) : outgoing;
        if (number >= last) return;
        if (number > mostRows) {
          throw new FailureError({
            code: 'too-many-rows',
            message: 'The rows go on past the limit of 10 million rows a run.',
            next: 'Split the fixture, or lower repeat.',
          });
        }
      }
    },
  };
}

/** One feed for each sink of a job that loaded without an error. */
export function feedsOf(job: Job, options: FeedOptions): Feed[] {
  const sinks = job.sinks.filter(({ name }) => options.selection?.has(name) ?? true);
  return sinks.map((sink) => feedOf(sink, job, options));
}
