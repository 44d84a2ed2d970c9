import type { PlainValue } from '../hocon/write/plain';
import type { Origin } from '../hocon/value';
import type { Ack } from '../run/ack';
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
  readonly offset: number;
  readonly limit: number;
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
  readonly offset: number;
  readonly rows: readonly GridRow[];
}
