import { failureOf, type Failure } from '../../../shared/run/failure';
import type { ServerFacts, Target } from '../../../shared/run/target';
import type { Binding, Landing, Remedy } from '../../../shared/streams/binding';
import { PatternIndex } from '../../../shared/streams/patterns';
import { remedyFor } from '../../../shared/streams/remedy';
import type { Stream } from '../../../shared/streams/stream';
import { counted } from '../../../shared/text/figures';
import { connect } from '../nats/connection';
import { listStreams } from './list';

/** One server's streams at one moment, which answers for any number of subjects without asking again. */
export class Survey {
  readonly streams: ReadonlyMap<string, Stream>;
  readonly bindings: readonly Binding[];
  private readonly names: ReadonlySet<string>;
  private readonly index: PatternIndex;

  private constructor(
    readonly server: ServerFacts,
    streams: readonly Stream[],
    /** Why the streams are not all known. */
    readonly failure?: Failure,
  ) {
    this.streams = new Map(streams.map((stream) => [stream.name, stream]));
    this.names = new Set(this.streams.keys());
    this.bindings = streams.flatMap(({ name, config }) =>
      (config.subjects ?? []).map((pattern) => ({ stream: name, pattern })),
    );
    this.index = new PatternIndex(this.bindings);
  }

  /** Throws only when it cannot connect. */
  static async of(target: Target, signal?: AbortSignal): Promise<Survey> {
    const connection = await connect(target, signal);
    try {
      const { streams, silent } = await listStreams(connection);
      return new Survey(connection.facts, streams, silent.length > 0 ? silence(silent) : undefined);
    } catch (error) {
      return new Survey(connection.facts, [], failureOf(error));
    } finally {
      await connection.close();
    }
  }

  landingOf(subject: string): Landing {
    const binding = this.index.match(subject);
    if (!binding) {
      const isCertain = !this.failure || this.failure.code === 'jetstream-disabled';
      return { status: isCertain ? 'unbound' : 'unknown' };
    }
    const window = this.streams.get(binding.stream)?.config.duplicate_window ?? 0;
    return { status: 'bound', ...binding, duplicateWindowMs: window / 1e6 };
  }

  /** It weighs every pattern, so ask only for the subjects that are shown. */
  remedyFor(subject: string, namesServer: boolean): Remedy {
    return remedyFor(subject, this.bindings, this.names, namesServer ? this.server.url : undefined);
  }
}

export function silence(streams: readonly string[]): Failure {
  return {
    code: 'stream-unavailable',
    message: `${counted(streams.length, 'stream')} did not answer: ${streams.slice(0, 5).join(', ')}.`,
    next: 'Check the health of the cluster.',
  };
}
