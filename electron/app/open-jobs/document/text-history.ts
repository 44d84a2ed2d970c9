import { differenceOf } from '../../../../shared/view/editor-text';
import { ownCopy } from '../../../engine/system/own-copy';

interface Step {
  readonly from: string;
  readonly to: string;
  readonly start: number;
  readonly removed: string;
  readonly added: string;
}

/**
 * The editor makes all line ends alike and drops a byte-order mark, so its undo cannot bring those back. This keeps
 * each change to the exact text, under the editor's names for the states before and after it.
 */
export class TextHistory {
  private readonly steps: Step[] = [];
  /** How many of the steps the text holds. The rest were undone. */
  private done = 0;

  record(from: string, to: string, before: string, after: string): void {
    const { start, end, text } = differenceOf(before, after);
    const step = { from, to, start, removed: ownCopy(before.slice(start, end)), added: ownCopy(text) };
    this.steps.splice(this.done++, Infinity, step);
  }

  /** Undoes or redoes as far as the named state. Gives undefined for a state that is new. */
  goTo(state: string, present: string): string | undefined {
    const undone = this.steps.findLastIndex(({ from }) => from === state);
    const wanted = undone >= 0 ? undone : this.steps.findLastIndex(({ to }) => to === state) + 1 || undefined;
    if (wanted === undefined) return undefined;
    const replace = (text: string, start: number, old: string, next: string): string =>
      text.slice(0, start) + next + text.slice(start + old.length);
    const text =
      wanted < this.done
        ? this.steps
            .slice(wanted, this.done)
            .reduceRight((now, { start, added, removed }) => replace(now, start, added, removed), present)
        : this.steps
            .slice(this.done, wanted)
            .reduce((now, { start, added, removed }) => replace(now, start, removed, added), present);
    this.done = wanted;
    return text;
  }
}
