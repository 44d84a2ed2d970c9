import type { FileFinding, FixtureLayout, FixtureSettings } from '../job/fixture';
import type { Field } from '../schema/data-type';
import type { GridRow } from './grid';

/** The file that the user has chosen to import. Its path stays in the main process. */
export interface ImportView {
  /** Differs for each choice. */
  readonly id: number;
  readonly name: string;
  /** Those that the job gives it already. */
  readonly settings: FixtureSettings;
  /** Whether the job reads it already. */
  readonly isCurrent: boolean;
  /** The source that it stands in for already. */
  readonly source?: string;
  /** The user has asked for its rows to be copied into the job. */
  readonly wantsInline: boolean;
}

export interface ImportChoice {
  /** The source that the rows are for. */
  readonly source?: string;
  /** Only what the user has set. */
  readonly settings: FixtureSettings;
}

export interface ImportPreview {
  readonly fields: readonly Field[];
  readonly layout: FixtureLayout;
  /** Whether the job declares a schema that the rows could take. */
  readonly hasSchema: boolean;
  readonly findings: readonly FileFinding[];
  readonly total: number;
  /** The first few. */
  readonly rows: readonly (GridRow & { /** Of a row that cannot be read. */ readonly raw?: string })[];
  /** Why the rows cannot be written into the job, if they cannot. */
  readonly whyNotInline?: string;
  /** How many listed rows they would replace there. */
  readonly replaced: number;
  readonly addsSink: boolean;
  /** The source that the rows are for, and those that they could be for. */
  readonly source?: string;
  readonly sources: readonly string[];
  /** The path below `bench` at which the job would name the file. */
  readonly key: readonly string[];
}
