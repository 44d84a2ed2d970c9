import { quoteShort } from '../../../shared/message/subject';
import type { BindingWarning } from '../../../shared/streams/binding';
import { automaticDescription, spanText, type Stream } from '../../../shared/streams/stream';
import { counted, figure } from '../../../shared/text/figures';
import { overlap } from '../../../shared/streams/patterns';
import type { Connection } from '../nats/connection';
import type { TracedStream } from '../nats/trace';
import { countOnSubject, listConsumers } from './list';
import { be, RowTally } from './row-tally';

/** How many subjects of a stream are looked up, to see whether they are at its max_msgs_per_subject. */
const mostSubjectsCounted = 10_000;
const countsAtOnce = 100;

/** What a job would ask of one stream. */
export class StreamLoad {
  /** Those that it would store, so without repeats and rows that are too large. */
  messages = 0;
  bytes = 0;
  readonly ids = new Set<string>();
  readonly repeats = new RowTally();
  readonly tooLarge = new RowTally();
  /** Kept only where the stream limits the messages on each subject. */
  private readonly addedOnSubject = new Map<string, number>();
  private readonly withoutInterest: string[] = [];
  /** The subjects of an interest stream for which no trace says whether a consumer wants them. */
  private readonly untraced: string[] = [];
  private firstTrace: TracedStream | undefined;

  /** Without a `name`, it stands for the rows that land in no known stream. Another account's has only a name. */
  constructor(
    private readonly name?: { readonly stream: string; readonly domain?: string },
    readonly stream?: Stream,
  ) {}

  /** `subject` is the stored one where that was seen, and else the published one. */
  noteSubject(subject: string, traced: TracedStream | undefined): void {
    this.firstTrace ??= traced;
    // A stream that would refuse the trace's empty message says nothing about its consumers.
    const isSeen = traced && !traced.refusal;
    if (traced?.hasNoInterest) this.withoutInterest.push(subject);
    else if (!isSeen && this.stream?.config.retention === 'interest') this.untraced.push(subject);
  }

  addOnSubject(storedAs: string): void {
    if (this.stream && this.stream.config.max_msgs_per_subject > 0)
      this.addedOnSubject.set(storedAs, (this.addedOnSubject.get(storedAs) ?? 0) + 1);
  }

  async warnings(connection: Connection): Promise<BindingWarning[]> {
    const { name, stream } = this;
    const window = stream?.config.duplicate_window;
    const repeats = this.repeats.warning(
      'repeated-ids',
      ['repeats', 'repeat'],
      'an earlier id',
      stream && window
        ? `${stream.name} drops a repeat that comes within its duplicate window of ${spanText(window)}.`
        : 'A stream drops a repeat that comes within its duplicate window.',
    );
    if (!name) return repeats;
    const tooLarge = this.tooLarge.warning(
      'max-msg-size',
      be,
      `over the ${counted(stream?.config.max_msg_size ?? 0, 'byte')} that ${name.stream} takes, headers included`,
      'Send less, or raise max_msg_size.',
    );
    return [
      ...(stream ? settingWarnings(stream) : unlistedWarnings(this.firstTrace)),
      ...(await this.interestWarnings(connection, name.stream)),
      ...(stream ? await this.roomWarnings(connection, stream) : []),
      ...tooLarge,
      ...repeats,
    ].map((warning) => ({ ...warning, stream: name.stream }));
  }

  private async interestWarnings(connection: Connection, name: string): Promise<BindingWarning[]> {
    const { stream, untraced } = this;
    const consumers =
      stream &&
      untraced.length > 0 &&
      (await listConsumers(connection, stream, this.name?.domain).catch(() => undefined));
    // Filters apply after the stream's transform, whose result only a trace shows.
    const mayMatch = (filter: string, subject: string): boolean =>
      !!stream?.config.subject_transform || overlap(filter, subject);
    const isWanted = (subject: string): boolean =>
      !consumers ||
      consumers.some(
        ({ filters }) => filters.length === 0 || filters.some((filter) => mayMatch(filter, subject)),
      );
    const unwanted = [...this.withoutInterest, ...untraced.filter((subject) => !isWanted(subject))];
    const [first] = unwanted;
    if (first === undefined) return [];
    const others = unwanted.length > 1 ? ` or ${counted(unwanted.length - 1, 'other subject')}` : '';
    return [
      {
        code: 'no-interest',
        message: `${name} has interest retention and no consumer for ${quoteShort(first)}${others}, so it acks such messages and keeps none.`,
        next: 'Add the consumer before publishing.',
      },
    ];
  }

  /** The subject that would hold the most messages after the job. */
  private async fullestSubject(
    connection: Connection,
    { name, messages }: Stream,
  ): Promise<{ on: string; held: number; added: number }> {
    const subjects = [...this.addedOnSubject].map(([subject, added]) => ({ subject, added, held: 0 }));
    const asked = messages > 0 ? subjects.slice(0, mostSubjectsCounted) : [];
    while (asked.length > 0) {
      await Promise.all(
        asked.splice(0, countsAtOnce).map(async (each) => {
          each.held = await countOnSubject(connection, name, each.subject, this.name?.domain).catch(() => 0);
        }),
      );
    }
    const none = { subject: '', held: 0, added: 0 };
    const { subject, held, added } = subjects.reduce(
      (a, b) => (b.held + b.added > a.held + a.added ? b : a),
      none,
    );
    return { on: ` on ${quoteShort(subject)}`, held, added };
  }

  private async roomWarnings(connection: Connection, stream: Stream): Promise<BindingWarning[]> {
    const { name, config, messages, bytes } = stream;
    const refuses = config.discard === 'new';
    const limits = [
      { key: 'max_msgs', on: '', held: messages, added: this.messages, refuses },
      { key: 'max_bytes', on: '', held: bytes, added: this.bytes, refuses },
      {
        key: 'max_msgs_per_subject',
        ...(await this.fullestSubject(connection, stream)),
        refuses: refuses && config.discard_new_per_subject,
      },
    ] as const;
    return limits
      .filter(({ key, held, added }) => config[key] > 0 && held + added > config[key] && !config.sealed)
      .map(({ key, on, held, added, refuses: refusesNew }) => ({
        code: refusesNew ? 'stream-full' : 'stream-drops-old',
        message:
          `${name} ${held >= config[key] ? 'is full' : 'would be full'}${on}: ${key} is ${figure(config[key])}, ` +
          `${held > 0 ? `it holds ${figure(held)} ` : ''}and the job adds ${figure(added)}.`,
        next: refusesNew
          ? 'It refuses what does not fit. Raise the limit, or discard old.'
          : 'It drops its oldest messages to make room.',
      }));
  }
}

/** What a trace alone tells of a stream whose settings this user cannot read. */
function unlistedWarnings(traced: TracedStream | undefined): BindingWarning[] {
  if (!traced) return [];
  const { stream, followsStreamImport, refusal } = traced;
  const warnings = [
    followsStreamImport && {
      code: 'no-ack',
      message: `${stream} gets its messages through a stream export, which carries no acks back, so every row ends as unknown.`,
      next: 'Have the other account export the subject as a service.',
    },
    {
      code: 'settings-unseen',
      message: `The settings of ${stream} cannot be read by this user, so its limits were not checked.${refusal ? ` It would refuse an empty message: ${refusal}.` : ''}`,
      next: 'Check as a user who may ask the JetStream API of its account.',
    },
  ];
  return warnings.flatMap((warning) => warning || []);
}

function settingWarnings({ name, config }: Stream): BindingWarning[] {
  const transform = config.subject_transform;
  const warnings = [
    config.description === automaticDescription && {
      code: 'automatic-stream',
      message: `${name} was ${automaticDescription}.`,
      next: 'Declare streams in bench.sandbox, or check against the real server.',
    },
    config.sealed && {
      code: 'stream-sealed',
      message: `${name} is sealed, and refuses every message.`,
      next: 'Bind the subjects to another stream.',
    },
    config.no_ack && {
      code: 'no-ack',
      message: `${name} has no_ack set, so every row ends as unknown.`,
      next: 'Turn no_ack off.',
    },
    transform && {
      code: 'subject-transform',
      message: `${name} rewrites subjects from ${transform.src || '>'} to ${transform.dest}.`,
      next: 'Consumers must filter on the rewritten subject.',
    },
    config.allow_msg_counter === true && {
      code: 'counter-stream',
      message: `${name} holds counters, and refuses any message that has a payload or lacks a Nats-Incr header.`,
      next: 'Send rows with that header and an empty payload, or bind the subjects to another stream.',
    },
  ];
  return warnings.flatMap((warning) => warning || []);
}
