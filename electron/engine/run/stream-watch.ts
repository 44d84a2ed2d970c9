import type { Message } from '../../../shared/message/message';
import type { Ack } from '../../../shared/run/ack';
import type { Failure } from '../../../shared/run/failure';
import type { Feed } from '../sources/feed';
import type { AckedStream } from '../ledger/ledger-summary';
import type { Ledger } from '../ledger/ledger';
import type { Connection } from '../nats/connection';
import {
  describeStream,
  identify,
  keyOf,
  lookUp,
  takesSubject,
  type StreamName,
} from '../checks/acking-stream';

interface Surroundings {
  /** The run's connection, which is replaced after an outage. */
  connection(): Connection;
  onRestart(failure: Failure): void;
  /** Hears, as a sentence, of a restart that can be neither shown nor ruled out. */
  onDoubt(doubt: string): void;
}

/** The attempt that an ack answers. */
interface Attempt {
  readonly message: Message | undefined;
  readonly sentAt: number;
}

interface WatchedStream extends StreamName {
  /** The highest sequence that was acked, with its subject and the time of its ack. */
  seq: number;
  subject: string | null;
  ackedAt: number;
  /** The server is asked only about the first sequence that is too low. */
  wasQuestioned: boolean;
  /** The questions about this stream, one after the other. */
  questions: Promise<void>;
}

/** A server that does not answer must not hold up the end of a run for long. */
const questionTimeoutMs = 2000;

/**
 * Follows the streams that ack one feed. It notes the identity of each in the ledger, beside the publishing and once
 * only, and it notices when a stream's sequences start again.
 */
export class StreamWatch {
  private readonly streams = new Map<string, WatchedStream>();
  /** Most acks come from the same stream as the one before. */
  private latest: WatchedStream | undefined;

  constructor(
    private readonly feed: Feed,
    private readonly ledger: Ledger,
    earlier: readonly AckedStream[],
    private readonly run: Surroundings,
  ) {
    for (const { sink, stream, domain, last } of earlier)
      if (sink === feed.sink)
        Object.assign(this.watch({ stream, domain }), { seq: last.seq, subject: last.subject });
  }

  note({ message, sentAt }: Attempt, ack: Ack): void {
    const { stream, domain, seq, subject } = ack.deadLetter ?? ack;
    if (stream === undefined || seq === undefined || !message) return;
    let watched = this.latest;
    if (watched?.stream !== stream || watched.domain !== domain) {
      watched = this.streams.get(keyOf({ stream, domain }));
      if (!watched) {
        const fresh = {
          stream,
          domain,
          seq,
          sent: message,
          sentAt,
          isDuplicate: ack.outcome === 'duplicate',
          isFirstAttempt: ack.attempts === undefined,
        };
        watched = this.watch({ stream, domain });
        const connection = this.run.connection();
        const { url, name } = connection.facts;
        const place = {
          sink: this.feed.sink,
          stream,
          domain,
          server: { url, name, id: connection.serverId },
        };
        watched.questions = identify(connection, this.feed.target, fresh, questionTimeoutMs).then(
          (identity) => this.ledger.noteStream({ ...place, ...identity }),
        );
      }
      this.latest = watched;
    }
    if (seq > watched.seq) {
      watched.seq = seq;
      watched.subject = subject;
      watched.ackedAt = ack.latencyMs === undefined ? performance.now() : sentAt + ack.latencyMs;
    } else if (ack.outcome === 'stored' && ack.attempts === undefined && sentAt > watched.ackedAt) {
      // Acks may overtake each other, but a row that was sent after an ack cannot be stored ahead of it.
      this.onLowSequence(watched, seq, subject);
    }
  }

  /** Waits for the answers that are still to come. */
  async finish(): Promise<void> {
    await Promise.all([...this.streams.values()].map(({ questions }) => questions));
  }

  private watch(name: StreamName): WatchedStream {
    const watched = {
      ...name,
      seq: 0,
      subject: null,
      ackedAt: 0,
      wasQuestioned: false,
      questions: Promise.resolve(),
    };
    this.streams.set(keyOf(name), watched);
    return watched;
  }

  /** Another subject may lead to another account's stream of the same name, so only the server can say what it means. */
  private onLowSequence(watched: WatchedStream, seq: number, subject: string | null): void {
    const { seq: earlierSeq, subject: earlierSubject } = watched;
    if (subject === earlierSubject) return this.restarted(watched, seq, earlierSeq);
    if (watched.wasQuestioned) return;
    watched.wasQuestioned = true;
    watched.questions = watched.questions.then(async () => {
      const seen = this.ledger.noteOf(this.feed.sink, watched)?.seen;
      const lookup =
        seen && (await lookUp(this.run.connection(), watched.stream, seen.apiDomain, questionTimeoutMs));
      const info = lookup?.info;
      const takesBoth = info && [subject, earlierSubject].every((one) => one && takesSubject(info, one));
      if (info && (takesBoth || info.created !== seen?.created))
        return this.restarted(watched, seq, earlierSeq);
      this.run.onDoubt(
        `${describeStream(watched)} acked #${seq} after #${earlierSeq}. Either two streams have that name, or its sequences started again and it lacks the earlier rows.`,
      );
    });
  }

  private restarted({ stream, domain }: StreamName, seq: number, earlierSeq: number): void {
    if (this.ledger.noteOf(this.feed.sink, { stream, domain })?.hasRestarted) return;
    this.ledger.noteStream({ sink: this.feed.sink, stream, domain, hasRestarted: true });
    this.run.onRestart({
      code: 'stream-restarted',
      message: `${describeStream({ stream, domain })} acked #${seq} after #${earlierSeq}, so it is another stream or has lost messages. Rows that were acked earlier may not be in it.`,
      next: 'Find out why its sequences started again, then run the job from its start.',
    });
  }
}
