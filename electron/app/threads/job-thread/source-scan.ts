import type { SourceRows } from '../../../../shared/job/job';
import { type Failure, failureOf } from '../../../../shared/run/failure';
import type { Row, BadRow } from '../../../../shared/schema/row';
import type { RowProblem, ScannedSource } from '../../../../shared/view/grid';
import type { RowFailure } from './row-failure';

const mostBadRows = 10_000;
const mostDescribed = 200;

/** Looks through all the rows of one source for those that a run would fail. */
export class SourceScan {
  checked = 0;
  isDone = false;
  private badCount = 0;
  private readonly badRows: number[] = [];
  private readonly problems: RowProblem[] = [];

  /** A scan is kept through edits for as long as its `rows` and its `rules` stay the same. */
  constructor(
    readonly rows: SourceRows,
    readonly rules: string,
    private readonly batches: AsyncIterator<readonly (Row | BadRow)[]>,
    private readonly failureOf: RowFailure,
  ) {}

  async checkBatch(): Promise<void> {
    const next = await this.batches.next().catch((error: unknown) => {
      this.note(this.checked, failureOf(error));
      return undefined;
    });
    if (!next || next.done) return void (this.isDone = true);
    for (const row of next.value) {
      const failure = this.failureOf(row, this.checked++);
      if (failure) this.note(this.checked - 1, failure);
    }
  }

  findings(): Pick<ScannedSource, 'badCount' | 'badRows' | 'problems'> {
    return { badCount: this.badCount, badRows: this.badRows, problems: this.problems };
  }

  private note(index: number, failure: Failure): void {
    if (this.badCount++ < mostBadRows) this.badRows.push(index);
    if (this.problems.length < mostDescribed) this.problems.push({ index, ...failure });
  }
}
