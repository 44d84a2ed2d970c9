import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FailureError } from '../../../shared/run/failure';
import type { RunProgress } from '../../../shared/run/progress';
import type { ServerFacts } from '../../../shared/run/target';

/** What a run must be given again to send the same messages. */
export interface Replay {
  readonly seed: number;
  /** Milliseconds since 1970. */
  readonly clock: number;
  /** A digest of the job and its fixtures. */
  readonly fingerprint: string;
  /** The run's id was appended to every message id. */
  readonly freshIds?: boolean;
}

/** What a run learned of a stream when it first got an ack from it. */
export interface StreamNote {
  readonly sink: string;
  readonly stream: string;
  readonly domain?: string;
  /** The server through which the ack came. */
  readonly server?: Pick<ServerFacts, 'url' | 'name'> & { readonly id?: string };
  /** Present when the JetStream API showed this very stream. */
  readonly seen?: {
    /** The domain whose API showed it, or empty for the server's own. Absent for the target's API prefix. */
    readonly apiDomain?: string;
    /** Older servers change this when they restart after a stream's update, so alone it is weak evidence. */
    readonly created: string;
    readonly duplicateWindowMs: number;
    /** The row's subject is not among the stream's, so a mapping led to it. */
    readonly isRerouted: boolean;
    /** When the stream stored that row, to the nanosecond. */
    readonly message?: { readonly seq: number; readonly time: string };
  };
  /** The `created` of each visible stream of this name that is known to be another. */
  readonly namesakes?: readonly string[];
  /** Its sequences started again during the run. */
  readonly hasRestarted?: boolean;
}

export interface RunHeader {
  readonly id: string;
  readonly sinks: readonly string[];
  readonly replay?: Replay;
  readonly streams?: readonly StreamNote[];
  /** Absent in the ledgers of earlier releases, which have no checksum file. */
  readonly hasChecksum?: boolean;
  /** Absent while the run goes on, and after a kill. */
  readonly end?: RunProgress;
}

const formatVersion = 1;
const headerFile = 'run.json';

export function holdsRun(directory: string): boolean {
  return existsSync(join(directory, headerFile));
}

export function readRunHeader(directory: string): RunHeader {
  try {
    const header = JSON.parse(readFileSync(join(directory, headerFile), 'utf8')) as RunHeader & {
      version: number;
    };
    if (header.version === formatVersion && typeof header.id === 'string' && Array.isArray(header.sinks))
      return header;
  } catch {
    // Missing and damaged come to the same.
  }
  throw new FailureError({
    code: 'bad-journal',
    message: `${directory} holds no run that this version of Sinkbench can read.`,
    next: 'Run the job again from its start.',
  });
}

export function writeRunHeader(directory: string, header: RunHeader): void {
  const path = join(directory, headerFile);
  writeFileSync(`${path}.new`, JSON.stringify({ ...header, version: formatVersion }), { mode: 0o600 });
  renameSync(`${path}.new`, path);
}
