import type { SourceRows } from '../../../../shared/job/job';
import { failureOf } from '../../../../shared/run/failure';
import type { Row, BadRow } from '../../../../shared/schema/row';
import type { RowProblem, ScannedSource } from '../../../../shared/view/grid';
import type { BatchCheck } from './row-failure';

const mostBadRows = 10_000;
const mostDescribed = 200;

/** Looks through all the rows of one source for those that a run would fail. */
export class SourceScan {
  checked = 0;
  isDone = false;
  private badCount = 0;
  private readonly badRows: number[] = [];
  private readonly problems: RowProblem[] = [];

  private readonly steps: Iterator<void>;

  /** A scan is kept through edits for as long as its `rows` and its `rules` stay the same. */
  constructor(
    readonly rows: SourceRows,
    readonly rules: string,
    batches: Iterable<readonly (Row | BadRow)[]>,
    check: BatchCheck,
  ) {
    this.steps = this.checkAll(batches, check);
  }

  step(): void {
    this.isDone = this.steps.next().done === true;
  }

  private *checkAll(batches: Iterable<readonly (Row | BadRow)[]>, check: BatchCheck): Iterator<void> {
    try {
      for (const batch of batches) {
        for (const problems of check(batch, this.checked))
          yield problems.forEach((problem) => this.note(problem));
        this.checked += batch.length;
      }
    } catch (error) {
      this.note({ index: this.checked, ...failureOf(error) });
    }
  }

  findings(): Pick<ScannedSource, 'badCount' | 'badRows' | 'problems'> {
    const problems = this.problems.toSorted((a, b) => a.index - b.index);
    return { badCount: this.badCount, badRows: this.badRows.toSorted((a, b) => a - b), problems };
  }

  private note(problem: RowProblem): void {
    if (this.badCount++ < mostBadRows) this.badRows.push(problem.index);
    if (this.problems.length < mostDescribed) this.problems.push(problem);
  }
}
