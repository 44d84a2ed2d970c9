import type { StreamExpectation } from '../../../../shared/job/bench';
import { type Failure, failureOf, FailureError } from '../../../../shared/run/failure';
import type { Stream } from '../../../../shared/streams/stream';
import { counted } from '../../../../shared/text/figures';
import { isMissingStream } from '../../nats/api-failure';
import { Connection } from '../../nats/connection';
import { streamInfo, consumerState } from '../../streams/list';
import { readBetween } from '../../streams/read-direct';
import { arrivalOf, type Arrival, type ReadingRules } from './arrival';
import { mostComparedBytes } from './golden-file';

/** Where a stream stood when the run began. It is plain data, and is kept for a resume. */
export interface StreamMark {
  /** The place, among the run's readers, of the one that sees the stream. */
  readonly reader: number;
  /** Absent when there was no such stream. */
  readonly created?: string;
  readonly lastSeq: number;
  /** How many deliveries each expected consumer had made. */
  readonly deliveries: readonly number[];
  /** Why the stream could not be looked at. */
  readonly failure?: Failure;
}

export async function markStream(
  readers: readonly Promise<Connection>[],
  { name, consumers }: Pick<StreamExpectation, 'name' | 'consumers'>,
): Promise<StreamMark> {
  const unseen: StreamMark = { reader: 0, lastSeq: 0, deliveries: [] };
  let failure: Failure | undefined;
  for (const [reader, connecting] of readers.entries()) {
    try {
      const connection = await connecting;
      const { created, lastSeq } = await streamInfo(connection, name);
      const states = await Promise.all(
        consumers.map((consumer) => consumerState(connection, name, consumer.name)),
      );
      return { reader, created, lastSeq, deliveries: states.map((state) => state?.deliveries ?? 0) };
    } catch (error) {
      if (!isMissingStream(error)) failure ??= failureOf(error);
    }
  }
  return { ...unseen, failure };
}

/** A mirror with a filter skips sequences, so there a gap is a loss only if its limits could have removed a message. */
function gapsAreLosses({ config }: Stream): boolean {
  const isFiltered = config.mirror && (config.mirror.filter_subject || 'subject_transforms' in config.mirror);
  return (
    !isFiltered ||
    config.retention !== 'limits' ||
    [config.max_msgs, config.max_msgs_per_subject, config.max_bytes, config.max_age].some(
      (limit) => limit > 0,
    )
  );
}

/** Reads what a stream has gained since its mark, without a consumer. */
export class StreamGain {
  readonly arrivals: Arrival[] = [];
  count = 0;
  lost = 0;
  private readUpTo: number;
  private bytes = 0;

  /** With `keepsMessages` off, they are only counted. */
  constructor(
    private readonly mark: Pick<StreamMark, 'lastSeq'>,
    private readonly keepsMessages: boolean,
    private readonly rules: ReadingRules,
  ) {
    this.readUpTo = mark.lastSeq;
  }

  async readOn(
    connection: Connection,
    stream: Stream,
    signal?: AbortSignal,
    last = stream.lastSeq,
  ): Promise<void> {
    if (last <= this.readUpTo) return;
    for await (const batch of readBetween(connection, stream, this.readUpTo + 1, last, signal)) {
      this.count += batch.length;
      for (const message of this.keepsMessages ? batch : []) this.keep(arrivalOf(message, this.rules));
    }
    this.readUpTo = last;
    if (gapsAreLosses(stream)) this.lost = last - this.mark.lastSeq - this.count;
  }

  get lossText(): string {
    return `${counted(this.lost, 'message')} of those that it gained had been removed before they could be read, by its limits, its retention or a purge`;
  }

  private keep(arrival: Arrival): void {
    this.arrivals.push(arrival);
    this.bytes += arrival.head.length + arrival.payload.length + (arrival.decoded?.length ?? 0);
    if (this.bytes > mostComparedBytes)
      throw new FailureError({
        code: 'too-much-arrived',
        message: 'It gained over 256 MiB, which is the most that is compared. Expect a count instead.',
      });
  }
}
