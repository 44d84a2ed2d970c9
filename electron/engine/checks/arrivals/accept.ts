import { realpathSync, existsSync } from 'node:fs';
import type { StreamExpectation } from '../../../../shared/job/bench';
import type { Job } from '../../../../shared/job/job';
import { FailureError } from '../../../../shared/run/failure';
import type { RunProgress } from '../../../../shared/run/progress';
import type { Verdict } from '../../../../shared/run/verdict';
import { counted } from '../../../../shared/text/figures';
import { Ledger } from '../../ledger/ledger';
import type { Feed } from '../../sources/feed';
import { findStream } from '../../streams/list';
import { refuseEarlierDuplicates } from '../record-expectations';
import type { Arrival, ReadingRules } from './arrival';
import { withReaders } from './arrivals-check';
import { writeGolden } from './golden-file';
import { keptArrivals } from './kept-files';
import { markStream, StreamGain } from './stream-gain';

// Writes golden files from a run that has ended.

interface JudgedRun {
  readonly ledger: Ledger;
  readonly progress: RunProgress;
  readonly verdict: Verdict;
}

function refuse(reason: string, next: string): never {
  throw new FailureError({
    code: 'golden-not-written',
    message: `No golden file was written, because ${reason}.`,
    next,
  });
}

/** A golden file must not record what a failure left behind, nor replace the rows that the job reads. */
async function refuseBadRun(
  { progress, verdict, ledger }: JudgedRun,
  { sources }: Job,
  streams: readonly StreamExpectation[],
): Promise<void> {
  if (progress.ending !== 'finished' || verdict.unexpectedRows > 0)
    refuse('the run did not publish all its rows', 'Put that right, and run it again.');
  if (progress.totals.duplicate > 0) await refuseEarlierDuplicates(ledger);
  const fixtures = sources
    .flatMap(({ rows }) => (rows.kind === 'file' ? rows.files : []))
    .map((path) => realpathSync(path));
  const taken = streams.find(
    ({ file }) => file && existsSync(file.path) && fixtures.includes(realpathSync(file.path)),
  );
  if (taken) refuse(`the rows come from ${taken.file?.name}`, 'Give the golden file another name.');
}

/** Writes the file of each of these streams from what the run's check kept. It returns a sentence for each. */
export async function acceptArrivals(
  played: JudgedRun,
  job: Job,
  streams: readonly StreamExpectation[],
  arrivalsOf = (name: string): readonly Arrival[] | undefined => keptArrivals(played.ledger.directory, name),
): Promise<string[]> {
  await refuseBadRun(played, job, streams);
  const read = streams.map((wanted) => ({
    wanted,
    arrivals:
      arrivalsOf(wanted.name) ??
      refuse(`this run did not read all that ${wanted.name} gained`, 'Publish the job again.'),
  }));
  return read.flatMap(({ wanted, arrivals }) => {
    if (!wanted.file) return [];
    writeGolden(wanted.file, arrivals, wanted, played.ledger.header.id);
    return `Wrote ${counted(arrivals.length, 'message')} to ${wanted.file.name}.`;
  });
}

/** For each stream that stored rows of a run: its messages from the first of those to the last. */
export async function readStoredRows(
  ledger: Ledger,
  feeds: readonly Feed[],
  rules: ReadingRules,
): Promise<Map<string, Arrival[]>> {
  const spans = new Map<string, { first: number; last: number }>();
  for (const { stream, seq } of ledger.acks()) {
    if (stream === undefined || seq === undefined) continue;
    const { first = seq, last = seq } = spans.get(stream) ?? {};
    spans.set(stream, { first: Math.min(first, seq), last: Math.max(last, seq) });
  }
  return withReaders(feeds, undefined, async (readers) => {
    const read = new Map<string, Arrival[]>();
    for (const [name, { first, last }] of spans) {
      const { reader } = await markStream(readers, { name, consumers: [] });
      const connection = await (readers[reader] ?? refuse('the run has no server', 'Publish the job again.'));
      const gain = new StreamGain({ lastSeq: first - 1 }, true, rules);
      await gain.readOn(connection, await findStream(connection, name), undefined, last);
      if (gain.lost > 0) refuse(`in ${name}, ${gain.lossText}`, 'Save the run without its messages.');
      read.set(name, gain.arrivals);
    }
    return read;
  });
}
