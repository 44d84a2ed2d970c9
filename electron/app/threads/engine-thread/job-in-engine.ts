import { routeMapOf } from '../../../../shared/streams/route-map';
import type { RunView } from '../../../../shared/view/run';
import { LeaderKill } from '../../../engine/checks/leader-kill';
import type { Ledger } from '../../../engine/ledger/ledger';
import type { Connection } from '../../../engine/nats/connection';
import type { Play } from '../../../engine/run/play';
import type { Feed } from '../../../engine/sources/feed';
import type { BindingCheck } from '../../../engine/streams/bindings';
import type { RunRecord } from './history';
import { ShownAcks } from './shown-acks';

/** The run that a job's tab shows. */
export interface ShownRun {
  readonly view: RunView;
  readonly record: RunRecord;
  readonly ledger: Ledger;
}

/** Everything that the engine thread holds for one open job. Run All has one of its own. */
export class JobInEngine {
  readonly acks = new ShownAcks();
  shown: ShownRun | undefined;
  /** Counts the runs that were started, continued or reopened. */
  showings = 0;
  /** Stands for the past run that is being read, until something else is asked for or shown. */
  awaited: object | undefined;
  active: { readonly stopping: AbortController; play?: Play; drill?: LeaderKill } | undefined;
  /** The targets on which this job has stored rows without ids. */
  readonly storedWithoutIds = new Set<string>();

  /** Feeds hold their whole job, so only those of the shown ledgers are kept. */
  readonly feedsOfLedgers = new Map<Ledger, readonly Feed[]>();
  /** The directories of the runs since the sandbox was last emptied. Its sequences start again at that point. */
  readonly sinceReset = new Set<string>();
  verifying = new AbortController();

  checkingBindings = new AbortController();
  bindings: (BindingCheck & ReturnType<typeof routeMapOf>) | undefined;
  /** The stream declarations that were last given to the sandbox, as JSON. */
  providedStreams: string | undefined;

  watching = new AbortController();
  watchedConnection: Connection | undefined;
  /** On a sandbox with accounts: the connections to the other accounts, and the one that last listed each stream. */
  otherAccounts: readonly Connection[] = [];
  readonly streamHolders = new Map<string, Connection>();
  /** How many rows of the last run were acked, by subject. */
  ackedBySubject = new Map<string, number>();

  constructor(readonly id: number) {}

  close(): void {
    for (const work of [this.verifying, this.checkingBindings, this.watching]) work.abort();
    this.acks.forget();
  }
}
