import type { ConfigObject, ConfigValue } from '../hocon/value';
import type { SinkRules } from '../pipeline/pipeline';
import type { Transform } from '../pipeline/transform';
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
  /** Present when it is a fixture that stands in for the job's sources. */
  readonly fixture?: FixtureLayout;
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

/** As much of a job as could be understood. It may run only when loading it gave no error. */
export interface Job {
  readonly sources: readonly Source[];
  readonly sinks: readonly Sink[];
  readonly bench: Bench;
  /** To be masked wherever a row brings one into an ack or an error. Longest first. */
  readonly secrets?: readonly string[];
}
