import type { Failure } from '../run/failure';
import type { DataType, Field } from '../schema/data-type';
import type { BadRow, Row } from '../schema/row';
import type { CarriedConfig } from '../server-config/carry-over';
import type { Diagnostic } from '../text/diagnostic';
import type { Block } from '../options/block';

export const fixtureFormats = ['csv', 'json', 'xlsx'] as const;
export const archiveCodecs = ['NONE', 'GZ', 'ZIP', 'TAR', 'TAR_GZ'] as const;
export const dateOrders = ['dmy', 'mdy', 'ymd'] as const;
export const byteSpellings = ['text', 'base64', 'hex'] as const;

/** `bench.rows`. Whatever is left out is detected. */
export interface FixtureSettings {
  readonly file?: string;
  readonly fileFormat?: (typeof fixtureFormats)[number];
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly sheet?: string;
  readonly headerLine?: number;
  readonly skipRows?: number;
  readonly footerRows?: number;
  readonly decimalMark?: 'point' | 'comma';
  readonly dateOrder?: (typeof dateOrders)[number];
  readonly centuryStart?: number;
  readonly zoneOffsets?: 'drop' | 'utc';
  readonly bytes?: (typeof byteSpellings)[number];
  readonly nullText?: string;
  readonly exactText?: boolean;
  readonly kindColumn?: string;
  readonly fieldsFrom?: 'job' | 'file';
  /** In place of inferred types. */
  readonly types?: readonly Field[];
}

export interface SourceFixtureSettings extends FixtureSettings {
  /** The table that the rows belong to, such as `shop.orders`. */
  readonly table?: string;
}

export interface FileFinding extends Failure {
  readonly severity: 'error' | 'warning';
  /** The option that it is about, or that settles it. */
  readonly option?: string;
}

/** Rows that stay on disk until they are needed. */
export interface FileRows {
  readonly kind: 'file';
  /** The absolute path of each file that they come from. */
  readonly files: readonly string[];
  readonly total: number;
  /** From the row at this index, which is found without reading the rows before it. */
  batches(from?: number): Iterable<readonly (Row | BadRow)[]>;
}

export interface FixtureRequest {
  readonly settings: FixtureSettings;
  /** The declared schema. Without it, one is inferred. */
  readonly fields?: readonly Field[];
  /** The names and types that the sink's mapping gives to inferred fields. */
  readonly mapped: readonly Field[];
}

/** How a fixture was understood. */
export interface FixtureLayout {
  /** As given, with all that was detected. */
  readonly settings: FixtureSettings;
  readonly isInferred: boolean;
  /** For each field, its column's name in the file; null when it has none. */
  readonly columns: readonly (string | null)[];
  /** Of a workbook. */
  readonly sheets?: readonly string[];
}

export interface OpenedFile {
  readonly fields: readonly Field[];
  /** Absent when the file cannot be read at all. */
  readonly rows?: FileRows;
  readonly findings: readonly FileFinding[];
}

export interface Fixture extends OpenedFile {
  readonly layout: FixtureLayout;
}

/** The options of a LocalFile source. */
export interface LocalFileRequest {
  readonly path: string;
  readonly format: 'csv' | 'json';
  readonly fields: readonly Field[];
  readonly selected?: readonly string[];
  readonly encoding: string;
  readonly delimiter: string;
  readonly skippedLines: number;
  readonly hasHeader: boolean;
  readonly nullText?: string;
  readonly extension?: string;
  readonly pattern?: string;
  readonly hasPartitions: boolean;
  readonly isRecursive: boolean;
  readonly quote: string;
  readonly escape?: string;
  readonly archive: (typeof archiveCodecs)[number];
}

/** The disk, for a job that reads rows from it. Names are relative to the job. */
export interface RowFiles {
  isSame(name: string, other: string): boolean;
  /** Where a golden file lies, or would. Throws `FailureError` for a place that may not be read. */
  goldenPath(name: string): string;
  /** What the sandbox takes from a nats-server.conf. Throws `FailureError`. */
  serverConfig(name: string): CarriedConfig;
  openFixture(request: FixtureRequest): Fixture;
  openLocalFile(request: LocalFileRequest): OpenedFile;
}

export const isFractional = ({ kind }: DataType): boolean =>
  kind === 'float' || kind === 'double' || kind === 'decimal';

const adviceOf = ({ message, next }: FileFinding): string => (next ? `${message} ${next}` : message);

export function reportFileFindings(findings: readonly FileFinding[], block: Block, fallback: string): void {
  for (const finding of findings) {
    const { severity, code, option = fallback } = finding;
    const at = block.value(option) ?? block.rangeOf(fallback);
    block.findings[severity](at, code, adviceOf(finding));
  }
}

/** For a fixture that a flag names. */
export function unplacedDiagnostic(finding: FileFinding, fixture: string | undefined): Diagnostic {
  const { severity, code } = finding;
  return { start: 0, end: 0, severity, code, message: adviceOf(finding), fixture };
}

export const fileNameOf = ({ settings }: Pick<FixtureLayout, 'settings'>): string =>
  settings.file?.split(/[\\/]/).pop() ?? 'rows';
