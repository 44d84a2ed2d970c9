import type { ConfigObject, ConfigValue } from '../hocon/value';
import type { PayloadCodec } from '../message/payload-codec';
import type { SinkRules } from '../pipeline/pipeline';
import type { Transform, WithinTime } from '../pipeline/transform';
import type { Failure } from '../run/failure';
import type { Target } from '../run/target';
import type { Field } from '../schema/data-type';
import type { Bench } from './bench';
import type { FileRows, FixtureLayout } from './fixture';
import type { Generator } from './generator';
import type { SourceTable } from '../schema/source-table';

/** The rows that a `FakeSource` lists. They stay as written until they are needed: a bad one fails when reached. */
export interface InlineRows {
  readonly kind: 'inline';
  readonly items: readonly ConfigValue[];
  /** How many times SeaTunnel sends the list: once for each split. */
  readonly copies: number;
}

/** The random rows of a `FakeSource` that lists none. */
export interface GeneratedRows {
  readonly kind: 'generated';
  readonly count: number;
  readonly generator: Generator;
}

export type SourceRows = InlineRows | GeneratedRows | FileRows | { readonly kind: 'unsupported' };

export interface SourceFixture extends FixtureLayout {
  /** Where its settings are below `bench`: in `rows`, or in `sources` under the source's name. */
  readonly key: readonly string[];
}

/** One table of a source plugin. */
export interface Source {
  /** Its `plugin_output`, else its plugin's name. Unique in the job. */
  readonly name: string;
  readonly plugin: string;
  readonly block: ConfigObject;
  /** The fields that could be read; empty without a schema. */
  readonly fields: readonly Field[];
  readonly hasWholeSchema: boolean;
  readonly table: SourceTable;
  readonly rows: SourceRows;
  /** Present when its rows come from a fixture. */
  readonly fixture?: SourceFixture;
}

/** One way by which rows reach a sink. */
export interface SinkInput {
  readonly source: Source;
  /** In the order that the rows pass them. */
  readonly transforms: readonly Transform[];
}

export interface Sink extends SinkRules {
  /** `NatsJetStream`, or with several `NatsJetStream#1`, `NatsJetStream#2` and so on. */
  readonly name: string;
  readonly block: ConfigObject;
  readonly inputs: readonly SinkInput[];
  /** False when the input's schema is unknown or has an error. */
  readonly hasWholeSchema: boolean;
  readonly target: Target;
  /** Why its own target cannot be used. Another may still take its place. */
  readonly targetFailure?: Failure;
}

export const sourcesOf = ({ inputs }: Sink): Source[] => inputs.map(({ source }) => source);

/** A block of `source`, `transform` or `sink`, with what it reads. */
export interface WiredPlugin {
  readonly section: 'source' | 'transform' | 'sink';
  readonly name: string;
  readonly block: ConfigObject;
  readonly output?: string;
  readonly inputs: readonly WiredPlugin[];
  /** The schema of the rows that reach it, as far as that is known. */
  readonly inputFields: readonly Field[];
}

/** As much of a job as could be understood. It may run only when loading it gave no error. */
export interface Job {
  readonly sources: readonly Source[];
  readonly sinks: readonly Sink[];
  readonly bench: Bench;
  /** A bridge config has none. */
  readonly plugins?: readonly WiredPlugin[];
  /** Encodes and decodes payloads as `bench.payload` says. */
  readonly codec?: PayloadCodec;
  /** Cuts off a transform's pattern that runs away. */
  readonly withinTime?: WithinTime;
  /** To be masked wherever a row brings one into an ack or an error. Longest first. */
  readonly secrets?: readonly string[];
  /** Those and the ones that the job's text spells out. None of them may get into a golden file. */
  readonly everySecret?: readonly string[];
}
