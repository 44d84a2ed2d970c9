import type { PayloadSettings } from '../message/payload-codec';
import type { MessageSettings } from '../pipeline/pipeline';
import type { Outcome } from '../run/ack';
import type { CarriedConfig } from '../server-config/carry-over';
import type { FixtureSettings, SourceFixtureSettings } from './fixture';

/** The scalar keys of the `bench` block that steer the publisher. */
export interface RunOptions {
  readonly window: number;
  /** Rows a second; 0 is unpaced. */
  readonly rate: number;
  readonly onError: 'stop' | 'continue';
  readonly ackTimeoutMs: number;
  readonly retries: number;
  readonly seed: number;
  /** The fraction of acks that the lost-ack drill discards. */
  readonly dropAcks: number;
}

export interface SandboxConsumer {
  readonly name: string;
  /** In the server's own spelling, with durations in nanoseconds. */
  readonly config: Readonly<Record<string, unknown>>;
}

export interface SandboxStream {
  /** An account of `sandbox.config`. The default is the publisher's. */
  readonly account?: string;
  readonly consumers?: readonly SandboxConsumer[];
  readonly name: string;
  /** In the server's own spelling, such as `subjects` and `duplicate_window`, with durations in nanoseconds. */
  readonly config: Readonly<Record<string, unknown>>;
}

/** What the sandbox's servers are like, when that is more than one plain server. A change needs new servers. */
export interface SandboxLayout {
  readonly nodes: number;
  readonly config?: CarriedConfig;
  /** The config's user who publishes. It is absent when the config has no users. */
  readonly user?: string;
}

export interface RowExpectation {
  readonly row: number;
  readonly sink?: string;
  readonly outcome?: Outcome;
  readonly stream?: string;
  readonly subject?: string;
  readonly error?: string;
}

export interface ConsumerExpectation {
  readonly name: string;
  /** What it has still to get or to ack. */
  readonly pending?: number;
  /** The deliveries during the run, repeats included. */
  readonly deliveries?: number;
}

/** What a stream must gain during a run. */
export interface StreamExpectation {
  readonly name: string;
  /** The golden file that lists the messages: as the job names it, and where that is. */
  readonly file?: { readonly name: string; readonly path: string };
  /** The messages that the job itself lists, each as a line of a golden file. */
  readonly listed?: readonly string[];
  readonly count?: number;
  readonly ignore: readonly string[];
  readonly order: 'stream' | 'any';
  /** Each value at this path is held to its own order. */
  readonly orderBy?: string;
  readonly withinMs: number;
  readonly consumers: readonly ConsumerExpectation[];
}

export interface Expectations {
  readonly streams?: readonly StreamExpectation[];
  readonly totals: Partial<Record<Outcome, number>>;
  readonly stream?: string;
  readonly rows: readonly RowExpectation[];
  /** The job has a `dlq`, so a row fails as expected only if a stream took its dead letter. */
  readonly deadLetters?: boolean;
}

export interface Bench extends RunOptions, MessageSettings {
  readonly repeat: number;
  readonly rows?: FixtureSettings;
  /** The fixture for each source, by the source's name. As a flag, the empty name stands for the only source. */
  readonly sources?: Readonly<Record<string, SourceFixtureSettings>>;
  readonly payload?: PayloadSettings;
  readonly streams: readonly SandboxStream[];
  readonly layout?: SandboxLayout;
  /** The leader-kill drill strikes once this many rows have an outcome. */
  readonly killLeaderAt?: number;
  /** The `Nats-*` headers that rows carry on purpose, in lower case. */
  readonly controlHeaders?: readonly string[];
  readonly expect?: Expectations;
}

/** The connector's own behaviour. */
export const defaultBench: Bench = {
  window: 1,
  rate: 0,
  onError: 'stop',
  ackTimeoutMs: 30_000,
  retries: 0,
  seed: 1,
  dropAcks: 0,
  repeat: 1,
  columns: [],
  streams: [],
};

/** The most rows in one run. */
export const mostRows = 10_000_000;
