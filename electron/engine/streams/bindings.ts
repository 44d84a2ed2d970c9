import { subjectFailure } from '../../../shared/message/subject';
import { FailureError, failureOf } from '../../../shared/run/failure';
import type { Target } from '../../../shared/run/target';
import type { BindingSummary, Landing, SubjectBinding } from '../../../shared/streams/binding';
import { OnwardRoutes } from '../../../shared/streams/onward';
import { figure } from '../../../shared/text/figures';
import type { Feed } from '../sources/feed';
import { connect, type Connection } from '../nats/connection';
import { Slices } from '../system/slices';
import { Landings } from './landings';
import { onwardRoutesOf } from './onward-routes';
import { have, RowTally } from './row-tally';
import { ServerLoad, type Place } from './server-load';
import { VisibleStreams } from './visible-streams';

export interface BindingCheck {
  readonly summary: BindingSummary;
  /** Each sink's distinct subjects: the unbound, denied, unknown and bound ones, each in row order. */
  readonly subjects: readonly SubjectBinding[];
  /** By sink. */
  readonly surveys: ReadonlyMap<string, VisibleStreams>;
}

export interface BindingOptions {
  readonly signal?: AbortSignal;
  readonly isSandbox?: boolean;
  /** Hears each row that has no message. */
  readonly onBadRow?: (sink: string, row: number) => void;
}

interface SubjectTally extends Place {
  rows: number;
  firstRow?: number;
}

/** This bounds the memory that a check takes. */
const mostSubjects = 1_000_000;

function tooManySubjects(): FailureError {
  return new FailureError({
    code: 'too-many-subjects',
    message: `A sink has more than the limit of ${figure(mostSubjects)} distinct subjects for a check.`,
    next: 'Check a part of the rows.',
  });
}

class Checker {
  private readonly servers = new Map<string, ServerLoad>();
  private readonly surveys = new Map<string, VisibleStreams>();
  private readonly tallies: { feed: Feed; server: ServerLoad; bySubject: Map<string, SubjectTally> }[] = [];
  private readonly badRows = new RowTally();
  private firstFault = '';
  private rows = 0;

  constructor(private readonly options: BindingOptions) {}

  /** `named` is the sink's name, where warnings must say which sink they mean. */
  async read(feed: Feed, named: string | undefined): Promise<void> {
    const { signal, onBadRow } = this.options;
    const server = await this.serverOf(feed.target);
    const bySubject = new Map<string, SubjectTally>();
    const slices = new Slices();
    this.surveys.set(feed.sink, server.landings.visible);
    this.tallies.push({ feed, server, bySubject });
    for await (const batch of feed.batches(signal)) {
      const subjects = batch.flatMap(({ message, deadLetter }) =>
        [message?.subject ?? [], deadLetter?.subject ?? []].flat(),
      );
      const unseen = [...new Set(subjects)].filter((subject) => !bySubject.has(subject));
      if (bySubject.size + unseen.length > mostSubjects) throw tooManySubjects();
      for (const [index, place] of (await server.placesOf(unseen)).entries())
        bySubject.set(unseen[index] ?? '', { ...place, rows: 0 });
      for (const { row, message, failure } of batch) {
        const tally = message && bySubject.get(message.subject);
        if (tally) {
          tally.rows++;
          tally.firstRow ??= row;
          server.add(message, tally, row, named);
        } else if (failure) {
          this.badRows.add(row, named);
          this.firstFault ||= failure.message.replace(/^Row \d+: (.)/, (_, first: string) =>
            first.toUpperCase(),
          );
          onBadRow?.(feed.sink, row);
        }
        if (slices.isOver()) await slices.next();
      }
      this.rows += batch.length;
      signal?.throwIfAborted();
    }
  }

  async result(): Promise<BindingCheck> {
    const found: Record<Landing['status'], SubjectBinding[]> = {
      unbound: [],
      denied: [],
      unknown: [],
      bound: [],
    };
    const onwardRoutes = new Map<ServerLoad, OnwardRoutes[]>();
    for (const server of this.servers.values())
      onwardRoutes.set(server, await onwardRoutesOf(server.landings));
    for (const { feed, server, bySubject } of this.tallies) {
      const accounts = onwardRoutes.get(server) ?? [];
      for (const [subject, { landing: traced, rows, firstRow }] of bySubject) {
        const landing = server.landings.confirm(traced);
        // On a real server, a stream without a pattern is another account's, whatever its name.
        const isInSight =
          landing.status === 'bound' && (landing.pattern !== undefined || feed.target.readers);
        const hops = isInSight
          ? accounts
              .find((routes) => routes.has(landing.stream))
              ?.hopsOf(landing.stream, landing.storedAs ?? (landing.route ? undefined : subject))
          : undefined;
        const binding = {
          subject,
          rows,
          firstRow,
          ...landing,
          onward: hops?.length ? hops : undefined,
          sink: feed.sink,
        };
        found[binding.status].push(binding);
      }
    }
    const loads = [...this.servers.values()];
    const unlisted = loads.find(({ landings }) => landings.visible.failure)?.landings.visible.failure;
    // Where traces found a stream for every subject, an API that would not answer is no reason to fail.
    const failure = found.unbound.length + found.unknown.length > 0 ? unlisted : undefined;
    const warnings = [
      ...this.badRows.warning('bad-rows', have, 'no message', this.firstFault),
      ...(await Promise.all(loads.map((load) => load.warnings()))).flat(),
    ];
    const summary = {
      servers: loads.map(({ landings }) => landings.visible.server),
      rows: this.rows,
      badRows: this.badRows.count,
      bound: found.bound.length,
      unbound: found.unbound.length,
      denied: found.denied.length,
      unknown: found.unknown.length,
      warnings,
      failure,
    };
    return { summary, subjects: Object.values(found).flat(), surveys: this.surveys };
  }

  async close(): Promise<void> {
    await Promise.all([...this.servers.values()].map(({ landings }) => landings.connection.close()));
  }

  private async serverOf(target: Target): Promise<ServerLoad> {
    const key = JSON.stringify(target);
    let server = this.servers.get(key);
    if (!server) {
      const connection = await connect(target, this.options.signal);
      const [admin] = target.readers ?? [];
      const lister = admin && (await connect(admin, this.options.signal));
      const visible = await VisibleStreams.of(
        lister ?? connection,
        target,
        this.options.isSandbox === true && !admin,
      );
      await lister?.close();
      this.servers.set(key, (server = new ServerLoad(new Landings(connection, visible))));
    }
    return server;
  }
}

/**
 * Which stream would take each subject of the feeds, and what would go wrong. Nothing is stored or delivered. The feeds
 * must end. Throws `FailureError` when it cannot connect or the rows cannot be read.
 */
export async function checkBindings(
  feeds: readonly Feed[],
  options: BindingOptions = {},
): Promise<BindingCheck> {
  const checker = new Checker(options);
  try {
    for (const feed of feeds) await checker.read(feed, feeds.length > 1 ? feed.sink : undefined);
    return await checker.result();
  } finally {
    await checker.close();
  }
}

/** Where one more subject lands on the server of an earlier check. It is unknown if that server cannot be reached. */
export async function checkSubject(visible: VisibleStreams, subject: string): Promise<Landing> {
  const failure = subjectFailure(subject);
  if (failure) throw new FailureError(failure);
  let connection: Connection | undefined;
  try {
    connection = await connect(visible.target);
    return (await new Landings(connection, visible).findOne(subject)).landing;
  } catch (error) {
    return { status: 'unknown', reason: failureOf(error).message, route: [] };
  } finally {
    await connection?.close();
  }
}
