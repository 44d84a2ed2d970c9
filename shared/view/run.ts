import type { Ack, FirstUse, Totals, ResentRows } from '../run/ack';
import type { Failure } from '../run/failure';
import type { Latency, RunProgress } from '../run/progress';
import type { Verdict } from '../run/verdict';
import type { SinkRow } from './job';

export type Publication =
  | { readonly kind: 'all'; readonly freshIds?: boolean }
  | { readonly kind: 'rows'; readonly sink: string; readonly rows: readonly number[] }
  /** Steps that follow one another are shown as one run. */
  | ({ readonly kind: 'step'; readonly freshIds?: boolean } & SinkRow)
  /** These two are further attempts of the run that is shown. */
  | { readonly kind: 'resend'; readonly rows: ResentRows }
  | { readonly kind: 'resume' };

/** What a run was. */
export interface RunFacts {
  /** Names the run in the history. */
  readonly key: string;
  readonly job: string;
  readonly path?: string;
  /** Milliseconds since 1970. */
  readonly startedAt: number;
  readonly target: { readonly id: string; readonly label: string };
  /** Whether it sent the whole job, some rows, or one step. */
  readonly extent: 'whole' | 'part' | 'step';
  /** The sandbox made a stream to fit the job, so the run says nothing about a real binding. */
  readonly automaticStream: boolean;
}

export interface RunView extends RunFacts {
  /** Changes each time that a run starts, resumes or is reopened. */
  readonly showing: number;
  readonly progress: RunProgress;
  /** While it publishes: the end of the acks table, so that following it takes no request. */
  readonly newest?: AckPage;
  /** Once a step has ended: what became of its row. */
  readonly stepAck?: Ack;
  /** Present once it has ended. */
  readonly verdict?: Verdict;
  /** The revision of the job that it sent. The first release did not store it. */
  readonly revision?: string;
  readonly severalSinks: boolean;
  /** The urls of the servers that it reached. */
  readonly servers: readonly string[];
  /** Known when one stream took every row, and could be seen. */
  readonly duplicateWindowMs?: number;
  readonly hasFreshIds: boolean;
  /** It was reopened from the history. */
  readonly past: boolean;
  readonly resumable: boolean;
  /** JSON mode sent rows that an earlier run had stored already. */
  readonly replayedWithoutIds: boolean;
}

/** A line of the history. A run that is under way, or was killed, has no totals. */
export interface PastRun extends RunFacts {
  readonly totals?: Totals;
  readonly passed: boolean;
  readonly isUnderWay: boolean;
}

export interface SpeedSample extends Latency {
  readonly elapsedMs: number;
  /** Rows that had a verdict by then. */
  readonly rows: number;
}

export const suiteJobStates = ['waiting', 'running', 'skipped', 'stopped', 'passed', 'failed'] as const;

export interface SuiteJob {
  readonly name: string;
  readonly state: (typeof suiteJobStates)[number];
  /** Its totals if it passed, and otherwise the cause. */
  readonly detail?: string;
  /** Names its run in the history. */
  readonly runKey?: string;
  /** Why it never began. */
  readonly failure?: Failure;
}

/** The jobs of a folder, played one after the other. */
export interface SuiteView {
  readonly target: string;
  readonly startedAt: number;
  readonly ended: boolean;
  readonly jobs: readonly SuiteJob[];
}

export const reportFormats = ['xml', 'csv', 'jsonl'] as const;

export type ReportFormat = (typeof reportFormats)[number];

export interface AckPage {
  /** How many acks pass the filter. */
  readonly total: number;
  readonly offset: number;
  readonly acks: readonly Ack[];
}

export interface DuplicateOrigin extends FirstUse {
  readonly earlierRun: boolean;
}
