import { maskQuotations, maskValues } from '../../../shared/job/secrets';
import { idHeader } from '../../../shared/message/headers';
import type { Message } from '../../../shared/message/message';
import { FailureError } from '../../../shared/run/failure';
import type {
  BindingSummary,
  BindingWarning,
  Landing,
  SubjectBinding,
} from '../../../shared/streams/binding';
import { counted, figure } from '../../../shared/text/figures';
import type { Feed } from '../feed';
import { sizeOf } from '../nats/frame';
import { Slices } from '../slices';
import { be, have, RowTally, StreamLoad } from './binding-warnings';
import { Survey } from './survey';

export interface BindingCheck {
  readonly summary: BindingSummary;
  /** Each sink's distinct subjects, the unbound first and otherwise in row order. */
  readonly subjects: readonly SubjectBinding[];
  /** By sink. */
  readonly surveys: ReadonlyMap<string, Survey>;
}

export interface BindingOptions {
  readonly signal?: AbortSignal;
  /** Hears each row that has no message. */
  readonly onBadRow?: (sink: string, row: number) => void;
}

interface SubjectTally {
  readonly landing: Landing;
  readonly load: StreamLoad;
  rows: number;
  firstRow?: number;
}

/** These bound the memory that a check takes. */
const mostSubjects = 1_000_000;
const mostIds = 1_000_000;
const mostHeaderBytes = 65_535;
/** What a file stream keeps beside each message's subject, headers and payload. */
const bytesOfRecord = 30;

/** What the job would ask of one server. */
class ServerLoad {
  private readonly loads = new Map<string | undefined, StreamLoad>();
  private readonly overPayload = new RowTally();
  private readonly overHeaders = new RowTally();
  private readonly withoutId = new RowTally();
  private ids = 0;

  constructor(readonly survey: Survey) {}

  tallyFor(subject: string): SubjectTally {
    const landing = this.survey.landingOf(subject);
    const name = landing.status === 'bound' ? landing.stream : undefined;
    const load = this.loads.get(name) ?? new StreamLoad(this.survey.streams.get(name ?? ''));
    this.loads.set(name, load);
    return { landing, load, rows: 0 };
  }

  add(message: Message, tally: SubjectTally, row: number, sink?: string): void {
    const { load } = tally;
    const size = sizeOf(message);
    const limit = load.stream?.config.max_msg_size ?? 0;
    const id = message.id ?? message.headers.find(([key]) => key === idHeader)?.[1];
    tally.rows++;
    tally.firstRow ??= row;
    if (!id) this.withoutId.add(row, sink);
    if (size > this.survey.server.maxPayload) this.overPayload.add(row, sink);
    else if (limit > 0 && size > limit) load.tooLarge.add(row, sink);
    else if (size - message.data.length > mostHeaderBytes) this.overHeaders.add(row, sink);
    else if (id && load.ids.has(id)) load.repeats.add(row, sink, id);
    else {
      if (id && this.ids++ < mostIds) load.ids.add(id);
      load.messages++;
      load.bytes += size + message.subject.length + bytesOfRecord;
      load.mostOnOneSubject = Math.max(load.mostOnOneSubject, tally.rows);
    }
  }

  warnings(): BindingWarning[] {
    const limit = `over the server's max_payload of ${counted(this.survey.server.maxPayload, 'byte')}`;
    const unchecked = `Only the first ${figure(mostIds)} ids were checked for repeats.`;
    return [
      ...this.overPayload.warning('max-payload', be, `${limit}, headers included`, 'Send less, or raise it.'),
      ...this.overHeaders.warning(
        'headers-too-large',
        have,
        'over 64 KiB of headers',
        'Move values into the payload.',
      ),
      ...[...this.loads.values()].flatMap((load) => load.warnings()),
      ...this.withoutId.warning(
        'no-ids',
        have,
        'no id',
        'A retry or a replay stores such a row again. Native mode can map an id.',
      ),
      ...(this.ids > mostIds ? [{ code: 'many-ids', message: unchecked }] : []),
    ];
  }
}

function tooManySubjects(): FailureError {
  return new FailureError({
    code: 'too-many-subjects',
    message: `A sink has more than the limit of ${figure(mostSubjects)} distinct subjects for a check.`,
    next: 'Check a part of the rows.',
  });
}

/**
 * Which stream would take each subject of the feeds, and what would go wrong. It publishes nothing. The feeds must
 * end. Throws `FailureError` when it cannot connect or the rows cannot be read.
 */
export async function checkBindings(
  feeds: readonly Feed[],
  { signal, onBadRow }: BindingOptions = {},
): Promise<BindingCheck> {
  const servers = new Map<string, ServerLoad>();
  const surveys = new Map<string, Survey>();
  const found: Record<Landing['status'], SubjectBinding[]> = { unbound: [], unknown: [], bound: [] };
  const badRows = new RowTally();
  const slices = new Slices();
  let firstFault = '';
  let rows = 0;

  for (const feed of feeds) {
    const { sink, target, secrets = [] } = feed;
    const named = feeds.length > 1 ? sink : undefined;
    const key = JSON.stringify(target);
    const server = servers.get(key) ?? new ServerLoad(await Survey.of(target, signal));
    servers.set(key, server);
    surveys.set(sink, server.survey);
    const tallies = new Map<string, SubjectTally>();
    const tallyOf = (subject: string): SubjectTally => {
      let tally = tallies.get(subject);
      if (!tally) tallies.set(subject, (tally = server.tallyFor(subject)));
      if (tallies.size > mostSubjects) throw tooManySubjects();
      return tally;
    };
    for await (const batch of feed.batches(signal)) {
      for (const outgoing of batch) {
        const { row, message, deadLetter } = outgoing;
        if (message) server.add(message, tallyOf(message.subject), row, named);
        else {
          badRows.add(row, named);
          firstFault ||= outgoing.failure.message.replace(/^Row \d+: (.)/, (_, first: string) =>
            first.toUpperCase(),
          );
          onBadRow?.(sink, row);
        }
        if (deadLetter) tallyOf(deadLetter.subject);
        if (slices.isOver()) await slices.next();
      }
      rows += batch.length;
      signal?.throwIfAborted();
    }
    for (const [subject, { landing, rows: count, firstRow }] of tallies)
      found[landing.status].push({
        subject: maskValues(subject, secrets),
        rows: count,
        firstRow,
        ...landing,
        sink,
      });
  }

  const loads = [...servers.values()];
  const masked = (text: string): string => maskQuotations(text, feeds[0]?.secrets ?? []);
  const summary = {
    servers: loads.map(({ survey }) => survey.server),
    rows,
    badRows: badRows.count,
    bound: found.bound.length,
    unbound: found.unbound.length,
    unknown: found.unknown.length,
    warnings: [
      ...badRows.warning('bad-rows', have, 'no message', masked(firstFault)),
      ...loads.flatMap((load) => load.warnings()),
    ].map((warning) => ({ ...warning, message: masked(warning.message) })),
    failure: loads.find(({ survey }) => survey.failure)?.survey.failure,
  };
  return { summary, subjects: Object.values(found).flat(), surveys };
}
