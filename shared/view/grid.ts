import type { PlainValue } from '../hocon/write/plain';
import type { Origin } from '../hocon/value';
import type { Ack } from '../run/ack';
import type { Failure } from '../run/failure';
import type { DataType } from '../schema/data-type';
import type { Diagnostic } from '../text/diagnostic';
import type { TextVersion } from './document';

export type Flaw = Pick<Diagnostic, 'severity' | 'message'>;

export interface GridColumn {
  readonly name: string;
  /** Undefined for a type that SeaTunnel refuses. */
  readonly type?: DataType;
  readonly flaw?: Flaw;
}

export interface GridCell {
  /** As it is written, even if its column refuses it. */
  readonly value: PlainValue;
  readonly flaw?: Flaw;
  /** Present when all or part of the value is not written in the row. `text` is what stands for it there. */
  readonly from?: { readonly origin: Exclude<Origin, 'literal'>; readonly text: string };
  /** A secret in the value has been replaced by stars. */
  readonly masked?: boolean;
}

export interface GridRow {
  readonly kind: GridCell;
  /** One for each column. */
  readonly cells: readonly GridCell[];
  /** What is wrong with the row as a whole. */
  readonly flaw?: Flaw;
  readonly ack?: Ack;
  /** The row's text is no longer the one that got the ack. */
  readonly changedSinceAck?: boolean;
}

export interface RowQuery {
  readonly source: string;
  /** The sink whose acks are wanted. */
  readonly sink?: string;
  /** In ascending order. */
  readonly indexes: readonly number[];
  /** Waits until the text as it is now has been read. */
  readonly upToDate?: boolean;
}

export const mostRowsInPage = 1000;

/** Some rows of a source, from the last text that parsed. */
export interface RowPage extends TextVersion {
  readonly source: string;
  /** Whether the text lists the rows, so that they can be changed. */
  readonly listed: boolean;
  readonly columns: readonly GridColumn[];
  readonly total: number;
  /** The index of each of the rows. */
  readonly indexes: readonly number[];
  readonly rows: readonly GridRow[];
}

export interface RowSearch {
  readonly source: string;
  readonly text: string;
  /** The index of the row to start after, or before when searching backwards. */
  readonly from: number;
  readonly backwards: boolean;
}

export interface FoundCell {
  readonly index: number;
  readonly column: number;
}

export interface RowProblem extends Failure {
  readonly index: number;
}

export interface ScannedSource {
  readonly source: string;
  /** The problems of rows that the text lists are among the job's own, with their places in the text. */
  readonly isFile: boolean;
  readonly checked: number;
  readonly total: number;
  readonly badCount: number;
  /** The indexes of the first bad rows. */
  readonly badRows: readonly number[];
  /** What is wrong with the first few of those. */
  readonly problems: readonly RowProblem[];
}

/** How far the background check of all the job's rows has come. */
export interface RowScan {
  readonly isDone: boolean;
  readonly sources: readonly ScannedSource[];
}

export const scannedFiles = (scan: RowScan | undefined): ScannedSource[] =>
  scan?.sources.filter(({ isFile }) => isFile) ?? [];

/** How many bad rows have been found in the job's files. */
export const badRowCount = (scan: RowScan | undefined): number =>
  scannedFiles(scan).reduce((sum, { badCount }) => sum + badCount, 0);
