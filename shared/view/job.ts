import type { VariableUse } from '../hocon/resolve/variables';
import type { Bench } from '../job/bench';
import type { Sink, SourceRows, SourceFixture } from '../job/job';
import type { DecodedPayload } from '../message/payload-codec';
import type { Explanation } from '../pipeline/explain';
import type { Message } from '../message/message';
import type { Failure } from '../run/failure';
import type { Field } from '../schema/data-type';
import type { Diagnostic } from '../text/diagnostic';
import type { Composition } from './composer';
import type { TextVersion } from './document';
import { EditorText, type EditorEdit, type EditorRange } from './editor-text';

export interface Problem extends Pick<Diagnostic, 'severity' | 'code' | 'message'> {
  readonly range: EditorRange;
  readonly fixes: readonly { readonly title: string; readonly edits: readonly EditorEdit[] }[];
}

export interface SourceView {
  readonly name: string;
  readonly plugin: string;
  readonly fields: readonly Field[];
  readonly kind: SourceRows['kind'];
  readonly rowCount: number;
  /** How many times its rows are sent. */
  readonly copies: number;
  /** The files that its rows are read from. */
  readonly files?: readonly string[];
  readonly fixture?: SourceFixture;
}

export interface StageView {
  /** The name of the transform's plugin. */
  readonly name: string;
  /** How many rows it gives. It is undefined until they have all been counted. */
  readonly rowCount?: number;
}

/** One way by which rows reach a sink. */
export interface InputView {
  readonly source: string;
  /** For each field of the sink that comes unchanged from the source: the source's column. */
  readonly columns: ReadonlyMap<string, Field>;
  /** One for each transform on the way. */
  readonly stages: readonly StageView[];
  /**
   * For each row of the source that has been counted, how many rows reach the sink from it and from those before it.
   * It is absent when no transform can drop or multiply rows.
   */
  readonly sentUpTo?: Uint32Array;
}

export interface SinkView extends Pick<Sink, 'name' | 'fields' | 'inputFields' | 'output'> {
  /** In the order their rows are sent. */
  readonly inputs: readonly InputView[];
  /** Without credentials. */
  readonly url: string;
}

export interface BridgeView {
  readonly streams: readonly string[];
  /** The one that the records are taken to come from. */
  readonly stream?: string;
  readonly shard?: string;
  /** The name of the file of saved records, once there is one. */
  readonly recordsName?: string;
  readonly context?: string;
}

export interface JobOutline {
  readonly bridge?: BridgeView;
  readonly sources: readonly SourceView[];
  readonly sinks: readonly SinkView[];
  readonly bench: Bench;
}

/** What the window knows of the open job. It holds no secret. */
export interface JobView extends TextVersion {
  /** Changes with the text, the variables and the files that the job reads. */
  readonly revision: string;
  readonly problems: readonly Problem[];
  readonly variables: readonly VariableUse[];
  /** While this is false, the outline and the rows are those of the last text that parsed. */
  readonly parses: boolean;
  readonly outline?: JobOutline;
  readonly runnable: boolean;
  /** Why SeaTunnel would not send the same; empty for a job that is SeaTunnel-exact. */
  readonly departures: readonly string[];
}

/** A row as acks count it: from 1, over everything that its sink is sent. */
export interface SinkRow {
  readonly sink: string;
  readonly row: number;
}

export type MessagePreview = {
  /** Why the message goes to a fallback subject. */
  readonly diverted?: Failure;
  /** What the composer edits. It is absent when the row could not be read, and for a bridge config. */
  readonly composition?: Composition;
  /** Present when the job has typed payloads. */
  readonly decoded?: DecodedPayload;
  /** Absent when the row could not be read. */
  readonly explanation?: Explanation;
  /** True when the message differs from the real one, because a secret in it is masked. */
  readonly hidesSecret?: boolean;
} & (
  | { readonly message: Message; readonly failure?: undefined }
  | { readonly message?: undefined; readonly failure: Failure }
);

export function problemOf(
  { severity, code, message, fixes = [], ...range }: Diagnostic,
  lines: EditorText,
): Problem {
  return {
    severity,
    code,
    message,
    range: lines.rangeOf(range),
    fixes: fixes.map(({ title, edits }) => ({ title, edits: edits.map((edit) => lines.editOf(edit)) })),
  };
}

/** From this many characters on, a text is read in full only in a pause of the typing. */
export const longText = 200_000;

/** The problems of a long text, known before all of it has been read again. They have no fixes. */
export type EarlyProblems = Pick<JobView, 'document' | 'version' | 'problems'>;
