/** A row as the grid counts it: from 0, within its source. */
export interface SourceRow {
  readonly source: string;
  readonly index: number;
}
