import { quoteShort } from '../../../shared/message/subject';
import type { BindingWarning } from '../../../shared/streams/binding';
import { counted } from '../../../shared/text/figures';

/** Rows that have something in common: how many, and the first. */
export class RowTally {
  count = 0;
  private first = '';

  /** `sink` is given only where there are several. */
  add(row: number, sink?: string, detail?: string): void {
    if (this.count++ > 0) return;
    this.first = `${sink ? `${sink} ` : ''}row ${row}${detail === undefined ? '' : `, ${quoteShort(detail)}`}`;
  }

  /** A sentence that starts with the rows, or nothing when there are none. */
  warning(code: string, [ofOne, ofMany]: Verbs, rest: string, next: string): BindingWarning[] {
    if (this.count === 0) return [];
    const [verb, which] = this.count === 1 ? [ofOne, this.first] : [ofMany, `first ${this.first}`];
    return [{ code, message: `${counted(this.count, 'row')} ${verb} ${rest} (${which}).`, next }];
  }
}

type Verbs = readonly [ofOne: string, ofMany: string];

export const be: Verbs = ['is', 'are'];
export const have: Verbs = ['has', 'have'];
