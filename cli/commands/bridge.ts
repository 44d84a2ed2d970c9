import { Option } from 'commander';
import { onExit } from 'signal-exit';
import { Bucket } from '../../electron/engine/kinesis/bucket';
import { Offsets } from '../../electron/engine/kinesis/offsets';
import { aimJob, play, type Destination } from '../../electron/engine/run/play';
import type { PlayedJob } from '../../electron/engine/reports/job-result';
import { createPrivateFolder, removePrivateFolder } from '../../electron/sandbox/private-folder';
import type { Job } from '../../shared/job/job';
import { isBridgePath } from '../../shared/kinesis/record';
import { FailureError } from '../../shared/run/failure';
import { withDestination } from '../destination';
import { jobCommand } from '../flags';
import { watchForInterruption } from '../interruption';
import { runnableJob } from '../job-argument';
import { RunDisplay } from '../print/run-display';
import { reportFailure } from '../report-failure';
import { beginReports, finishReports } from '../reports';
import { run, runOptions, tellResult, type RunFlags } from './run';

interface BridgeFlags extends RunFlags {
  readonly commitOffsets?: boolean;
}

async function forward(
  path: string,
  job: Job,
  destination: Destination,
  flags: BridgeFlags,
  signal: AbortSignal,
): Promise<PlayedJob> {
  const [sink] = aimJob(job, destination).sinks;
  if (sink?.output.kind !== 'bridge') throw new Error('A bridge config always has one sink.');
  const { target } = sink;
  const { config } = sink.output;
  // The SDK's notice about the Node versions of its own future releases is nothing that a user can act on.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { LiveFeed } = await import('../../electron/engine/kinesis/live-feed');
  const display = new RunDisplay(path, 1, flags);
  const { onStatus } = display;
  const bucket = flags.commitOffsets
    ? new Bucket({ name: config.bucket, target, retries: job.bench.retries, signal, onStatus })
    : undefined;
  const offsets = bucket && new Offsets(bucket);
  const feed = new LiveFeed({ sink: sink.name, target, config, offsets, onStatus });
  const directory = createPrivateFolder('run');
  onExit(() => removePrivateFolder(directory));
  try {
    if (destination.kind === 'sandbox') await bucket?.create();
    await feed.open(signal);
    if (!offsets) display.onStatus('No offset is read or moved without --commit-offsets.');
    const { onAcks, onDiverted } = display;
    const playing = await play({ job, feeds: [feed], destination, directory, signal, onAcks, onDiverted });
    await display.follow(playing, destination.kind === 'sandbox');
    return { job: path, ...(await playing.result) };
  } finally {
    await feed.close().catch((error: unknown) => reportFailure(error, flags, path));
    await bucket?.close();
  }
}

async function readLive(path: string, flags: BridgeFlags): Promise<void> {
  const misplaced = ['stream', 'shard', 'verify', 'resume'].find((name) => flags[name] !== undefined);
  if (misplaced) {
    const message = `--${misplaced} is for saved records. A live run reads every shard of every stream.`;
    throw new FailureError({
      code: 'usage',
      message,
      next: 'Name the records with --rows, or leave it out.',
    });
  }
  const job = runnableJob(path, { ...flags, isLive: true });
  await beginReports([], flags);
  const signal = watchForInterruption();
  try {
    const played = await withDestination(flags, (destination) =>
      forward(path, job, destination, flags, signal),
    );
    tellResult(played, flags);
    await finishReports([played], flags);
  } catch (error) {
    if (!signal.aborted || error instanceof FailureError) throw error;
  }
}

async function bridge(path: string, flags: BridgeFlags): Promise<void> {
  if (!isBridgePath(path)) {
    throw new FailureError({
      code: 'usage',
      message: `${path} is no bridge config: its name does not end in .yaml or .yml.`,
      next: 'Publish a SeaTunnel job with sinkbench run.',
    });
  }
  await (flags.rows === undefined ? readLive(path, flags) : run([path], flags));
}

export const command = jobCommand('bridge', 'connects', runOptions())
  .description('Run a Kinesis-NATS bridge config: on saved records with --rows, else live until interrupted.')
  .argument('<config>', "The bridge's YAML file.")
  .addOption(
    new Option(
      '--commit-offsets',
      'Resume at the offsets in the KV bucket, and move them once acked.',
    ).conflicts('rows'),
  )
  .action(bridge);
