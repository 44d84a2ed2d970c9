import type { StreamExpectation } from '../../../../shared/job/bench';
import { type Failure, FailureError } from '../../../../shared/run/failure';
import { readersOf } from '../../../../shared/run/target';
import { Connection, connect } from '../../nats/connection';
import type { Feed } from '../../sources/feed';
import type { Check } from '../check';
import { ExpectedMessages } from './compare-arrivals';
import { readGolden } from './golden-file';
import { type StreamTask, judgeStream } from './judge-stream';
import { keptMarks, keepMarks, keepArrivals } from './kept-files';
import { markStream } from './stream-gain';

/**
 * `compare` refuses to start without a golden file. `review` reports that afterwards, and keeps what arrived so that
 * the user can accept it. `update` keeps what arrived too, and does not read the files.
 */
export type GoldenMode = 'compare' | 'review' | 'update';

/** Connects to each server of the run, for as long as the work takes. A reader that cannot connect rejects. */
export async function withReaders<Result>(
  feeds: readonly Feed[],
  signal: AbortSignal | undefined,
  work: (readers: readonly Promise<Connection>[]) => Promise<Result>,
): Promise<Result> {
  const targets = new Map(
    feeds.flatMap(({ target }) => readersOf(target)).map((target) => [JSON.stringify(target), target]),
  );
  const readers = [...targets.values()].map((target) => connect(target, signal));
  const connected = Promise.allSettled(readers);
  try {
    return await work(readers);
  } finally {
    await Promise.all(
      (await connected).map((reader) => reader.status === 'fulfilled' && reader.value.close()),
    );
  }
}

const missingFile = (name: string): Failure => ({
  code: 'golden-missing',
  message: `The golden file ${name} does not exist yet.`,
  next: 'Write it with run --update, or with Accept in the window.',
});

function expectedOf(wanted: StreamExpectation, mode: GoldenMode): ExpectedMessages | undefined {
  const { file, listed } = wanted;
  const lines = file && mode !== 'update' ? readGolden(file) : listed;
  if (file && !lines && mode === 'compare') throw new FailureError(missingFile(file.name));
  return lines && new ExpectedMessages(lines, wanted);
}

/** Checks `bench.expect.streams`: what streams gained during the run, and where their consumers stand. */
export function arrivalsCheck(mode: GoldenMode): Check<StreamTask[]> {
  return {
    name: 'streams',
    async before({ job, feeds, signal, directory }) {
      const streams = job.bench.expect?.streams ?? [];
      if (streams.length === 0) return [];
      const expected = streams.map((wanted) => expectedOf(wanted, mode));
      // A further attempt of a run counts from where the first one began.
      const marks = keptMarks(directory);
      const tasks = await withReaders(feeds, signal, (readers) =>
        Promise.all(
          streams.map(async (wanted, at) => ({
            wanted,
            expected: expected[at],
            rules: job,
            signal,
            mark: marks.get(wanted.name) ?? (await markStream(readers, wanted)),
          })),
        ),
      );
      keepMarks(directory, new Map(tasks.map(({ wanted, mark }) => [wanted.name, mark])));
      return tasks;
    },
    after({ feeds, signal, progress, directory }, tasks) {
      if (tasks.length === 0) return [];
      if (progress.ending !== 'finished')
        return [
          {
            name: 'expect streams',
            sentences: ['The streams were not checked, because the run did not finish.'],
          },
        ];
      return withReaders(feeds, signal, (readers) =>
        Promise.all(
          tasks.map(async (task) => {
            const {
              wanted: { name, file },
              mark,
              expected,
            } = task;
            const { result, arrivals } = await judgeStream(
              readers[mark.reader] ?? Promise.reject(new Error('Its server is no longer a target.')),
              task,
            );
            if (mode !== 'compare') keepArrivals(directory, name, arrivals);
            return file && !expected && mode === 'review'
              ? { ...result, failure: missingFile(file.name) }
              : result;
          }),
        ),
      );
    },
  };
}
