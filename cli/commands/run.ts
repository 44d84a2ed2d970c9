import { Option } from 'commander';
import { onExit } from 'signal-exit';
import { acceptArrivals } from '../../electron/engine/checks/arrivals/accept';
import type { Check } from '../../electron/engine/checks/check';
import { LeaderKill } from '../../electron/engine/checks/leader-kill';
import { aimJob, play, type Destination } from '../../electron/engine/run/play';
import { notReached, type JobResult, type PlayedJob } from '../../electron/engine/reports/job-result';
import { closingLines } from '../../electron/engine/reports/json-lines';
import { standardChecks } from '../../electron/engine/checks/standard-checks';
import { verifyCheck } from '../../electron/engine/checks/verify';
import { parseAddresses } from '../../electron/engine/nats/address';
import { isLoopback } from '../../electron/engine/nats/loopback';
import { createPrivateFolder, removePrivateFolder } from '../../electron/sandbox/private-folder';
import { killNode } from '../../electron/sandbox/sandbox';
import type { Job } from '../../shared/job/job';
import { masked } from '../../shared/job/secrets/masked';
import { FailureError, type Failure, failureOf } from '../../shared/run/failure';
import { verdictOf } from '../../shared/run/verdict';
import { withDestination } from '../destination';
import { exitCodes, raiseExitCode } from '../exit-code';
import { commonGroup, jobCommand, overridesOf, repeated, variablesOf } from '../flags';
import { watchForInterruption } from '../interruption';
import { jobPaths, runnableJob } from '../job-argument';
import { hasTriedRows, isResumable, journalToResume, newJournal, removeEarlierJournals } from '../journals';
import { RunDisplay } from '../print/run-display';
import { printCauses, printSummary, printTotal } from '../print/summary';
import { printStatus, results } from '../print/terminal';
import { reportFailure } from '../report-failure';
import { beginReports, finishReports, type ReportFlags } from '../reports';
import { serviceCheck } from '../service-check';

export interface RunFlags extends ReportFlags {
  readonly resume?: boolean;
  readonly verify?: boolean;
  readonly yes?: boolean;
  readonly update?: boolean;
  readonly with?: string;
}

interface Turn {
  readonly path: string;
  readonly flags: RunFlags;
  readonly signal: AbortSignal;
}

function exitCodeOf({ verdict, progress }: PlayedJob): number {
  if (verdict.passed) return exitCodes.success;
  if (progress.ending !== 'unreachable') return exitCodes.failed;
  return progress.failure?.code === 'bad-url' ? exitCodes.invalid : exitCodes.unreachable;
}

/** A sandbox is gone after its job, so only a run against another target gets a journal. */
function journalOf({ path, flags }: Turn): string | undefined {
  if (flags.resume) return journalToResume(path);
  return flags.sandbox ? undefined : newJournal(path);
}

/** For the ledger of a run that has no journal. */
function temporaryFolder(): string {
  const folder = createPrivateFolder('run');
  onExit(() => removePrivateFolder(folder));
  return folder;
}

function keepOrRemove(journal: string, { progress }: PlayedJob, { path, flags }: Turn): void {
  if (hasTriedRows(progress)) removeEarlierJournals(journal);
  // Not before the end, as a report may still read it.
  if (!isResumable(progress)) onExit(() => removePrivateFolder(journal));
  else if (progress.ending !== 'bad-row' || progress.totals.unknown > 0) {
    if (!flags.quiet) printStatus(`To go on where it ended, run ${path} again with --resume.`);
  }
}

async function publish(
  job: Job,
  destination: Destination,
  directory: string,
  { path, flags, signal }: Turn,
  ofSandbox: readonly Check[],
): Promise<PlayedJob> {
  const display = new RunDisplay(path, job.sinks.length, flags);
  const playing = await play({
    job,
    destination,
    directory,
    signal,
    resume: flags.resume,
    checks: [
      ...standardChecks(flags.update ? 'update' : 'compare'),
      ...(flags.verify ? [verifyCheck] : []),
      ...ofSandbox,
    ],
    onAcks: display.onAcks,
    onDiverted: display.onDiverted,
  });
  await display.follow(playing, destination.kind === 'sandbox');
  const played = { job: path, ...(await playing.result) };
  return flags.update ? withGoldenFiles(played, job) : played;
}

/** Writes the job's golden files if its run passed, and adds what became of them to the verdict. */
async function withGoldenFiles(played: PlayedJob, job: Job): Promise<PlayedJob> {
  const streams = job.bench.expect?.streams?.filter(({ file }) => file) ?? [];
  const { progress, verdict } = played;
  const write = async (): Promise<string[]> => {
    if (streams.length === 0) return ['The job names no golden file, so there was nothing to update.'];
    return verdict.passed
      ? acceptArrivals(played, job, streams)
      : ['No golden file was written, because the run did not pass.'];
  };
  const result = await write().then(
    (sentences) => ({ sentences, summary: { sentences } }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
  return {
    ...played,
    verdict: verdictOf(progress, [...verdict.checks, { name: 'update', ...masked(result, job.secrets) }]),
  };
}

/** Test rows must not reach a production server only because its job was the one at hand. */
function refuseUnconfirmedFixture(job: Job, { rows, source, yes, sandbox, url, context }: RunFlags): void {
  const flag = rows !== undefined ? '--rows' : source !== undefined ? '--source' : undefined;
  const hasTestRows = flag !== undefined || job.sinks.some(({ output }) => output.kind === 'bridge');
  if (!hasTestRows || yes || sandbox || (url ?? context) !== undefined) return;
  const remote = aimJob(job, { kind: 'job' }).sinks.find(({ target }) => !isLoopback(target.url));
  if (!remote) return;
  const hosts = parseAddresses(remote.target.url).map(({ host }) => host);
  throw new FailureError({
    code: 'unconfirmed-target',
    message: `${flag ?? 'The saved records'} would publish to the job's own server, ${hosts.join(', ')}, which is not on this machine.`,
    next: 'Add --yes if that is meant, or try the rows with --sandbox.',
  });
}

export function tellResult(played: PlayedJob, flags: RunFlags): void {
  printCauses(played);
  if (flags.json) results.write(closingLines(played));
  else printSummary(played);
  // Its file opens again if a report needs it, so a long folder holds only one open.
  played.ledger.close();
  raiseExitCode(exitCodeOf(played));
}

async function runJob(turn: Turn): Promise<JobResult> {
  const { path, flags } = turn;
  try {
    const job = runnableJob(path, flags);
    refuseUnconfirmedFixture(job, flags);
    const journal = journalOf(turn);
    const directory = journal ?? temporaryFolder();
    const played = await withDestination(
      flags,
      (destination, sandbox) => {
        const service =
          flags.with === undefined || !sandbox ? undefined : serviceCheck(flags.with, sandbox.loginUrl);
        const drill = sandbox?.nodes.length
          ? new LeaderKill((name) => killNode(sandbox.nodes, name))
          : undefined;
        return publish(job, destination, directory, turn, [service ?? [], drill ?? []].flat()).finally(() =>
          service?.stop(),
        );
      },
      job.bench.layout,
    );
    tellResult(played, flags);
    if (journal) keepOrRemove(journal, played, turn);
    return played;
  } catch (error) {
    return { job: path, failure: reportFailure(error, flags, path) };
  }
}

export async function run(args: readonly string[], flags: RunFlags): Promise<void> {
  // A slip in the arguments is told once, and before anything is sent.
  variablesOf(flags);
  overridesOf(flags);
  if (flags.url !== undefined) parseAddresses(flags.url);
  if (flags.with !== undefined && !flags.sandbox)
    throw new FailureError({
      code: 'usage',
      message: '--with starts a service against the sandbox.',
      next: 'Add --sandbox.',
    });
  const paths = jobPaths(args);
  if (flags.resume && paths.length > 1) {
    throw new FailureError({
      code: 'usage',
      message: '--resume takes one job.',
      next: 'Name the job that was cut short.',
    });
  }
  await beginReports(paths, flags);

  const signal = watchForInterruption();
  const played: JobResult[] = [];
  for (const path of paths) {
    if (signal.aborted) break;
    played.push(await runJob({ path, flags, signal }));
    if (paths.length > 1 && !flags.json) results.line();
  }
  if (paths.length > 1) printTotal(played, paths.length, flags.json === true);
  const skipped = paths.slice(played.length).map((job) => ({ job, failure: notReached }));
  await finishReports([...played, ...skipped], flags);
  const outputFailure = results.closed.reason as Failure | undefined;
  if (outputFailure?.code === 'output-closed') reportFailure(new FailureError(outputFailure), flags);
}

const checkGroup = 'Checking what was stored:';
const rareGroup = 'Resuming and confirming:';

/** Those that `bridge` has too. */
export const runOptions = (): Option[] => [
  new Option('--report <file>', 'Write the results as JUnit (.xml), .csv or .jsonl. Repeatable.')
    .argParser(repeated)
    .helpGroup(commonGroup),
  new Option('--verify', 'Read every acked message back, and compare it with what was sent.').helpGroup(
    checkGroup,
  ),
  new Option('--resume', "Go on with the job's last run, which was cut short.")
    .conflicts('sandbox')
    .helpGroup(rareGroup),
  new Option(
    '--yes',
    "Let --source or --rows publish to the job's own url, even on another machine.",
  ).helpGroup(rareGroup),
];

export const command = jobCommand('run', 'connects', [
  ...runOptions(),
  new Option('--update', "Write the job's golden files from what arrives.").helpGroup(checkGroup),
  new Option('--with <command>', 'Start the service under test, with NATS_URL set to the sandbox.').helpGroup(
    checkGroup,
  ),
])
  .description('Publish jobs, and print their acks and a summary.')
  .argument('<job...>', 'Job files, or folders of them.')
  .action(run);
