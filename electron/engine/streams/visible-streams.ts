import { failureOf, type Failure } from '../../../shared/run/failure';
import type { ServerFacts, Target } from '../../../shared/run/target';
import { type Binding, type Landing, type Remedy, bindingsOf } from '../../../shared/streams/binding';
import { PatternIndex } from '../../../shared/streams/patterns';
import { remedyFor } from '../../../shared/streams/remedy';
import { mappedSubject } from '../../../shared/streams/route';
import type { Stream } from '../../../shared/streams/stream';
import { counted } from '../../../shared/text/figures';
import type { Connection } from '../nats/connection';
import { listStreams } from './list';

/** The streams that one account's JetStream API lists at one moment. Others may exist out of its sight. */
export class VisibleStreams {
  readonly streams: ReadonlyMap<string, Stream>;
  readonly bindings: readonly Binding[];
  private readonly names: ReadonlySet<string>;
  private readonly index: PatternIndex;

  private constructor(
    readonly server: ServerFacts,
    readonly target: Target,
    /** A sandbox without a config has no mappings, imports, leaf nodes or permissions, so its list is the whole truth. */
    readonly isSandbox: boolean,
    streams: readonly Stream[],
    /** Why the streams are not all listed. */
    readonly failure?: Failure,
  ) {
    this.streams = new Map(streams.map((stream) => [stream.name, stream]));
    this.names = new Set(this.streams.keys());
    this.bindings = streams.flatMap(bindingsOf);
    this.index = new PatternIndex(this.bindings);
  }

  static async of(connection: Connection, target: Target, isSandbox: boolean): Promise<VisibleStreams> {
    try {
      const { streams, silent } = await listStreams(connection);
      const failure = silent.length > 0 ? silence(silent) : undefined;
      return new VisibleStreams(connection.facts, target, isSandbox, streams, failure);
    } catch (error) {
      return new VisibleStreams(connection.facts, target, isSandbox, [], failureOf(error));
    }
  }

  match(subject: string): Binding | undefined {
    return this.index.match(subject);
  }

  /** It weighs every pattern, so ask only for the subjects that are shown. */
  remedyFor(subject: string, { status, route }: Landing): Remedy | undefined {
    const sought = mappedSubject(subject, route);
    const leavesAccount = route?.some(({ step }) => step === 'import');
    if (status === 'bound' || status === 'denied' || leavesAccount || this.failure || this.match(sought))
      return undefined;
    const remedy = remedyFor(
      sought,
      this.bindings,
      this.names,
      this.isSandbox || this.target.readers ? undefined : this.server.url,
    );
    // A second stream for a subject that one out of sight takes already would store each message twice.
    if (status === 'unknown') return route ? undefined : { nearest: remedy.nearest };
    return remedy;
  }
}

export function silence(streams: readonly string[]): Failure {
  return {
    code: 'stream-unavailable',
    message: `${counted(streams.length, 'stream')} did not answer: ${streams.slice(0, 5).join(', ')}.`,
    next: 'Check the health of the cluster.',
  };
}
