import type { Range } from '../../text/range';
import { entriesOf } from './layout';
import type { Container } from './layout';
import type { Tree, ValueNode } from './tree';

/** The index of the last entry that starts at or before `offset`, or -1. */
export function indexBefore(entries: readonly Range[], offset: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.start ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** One entry of a container. */
export interface Slot {
  readonly container: Container;
  readonly index: number;
}

/** The value that a slot holds. An include holds none. */
export function valueIn({ container, index }: Slot): ValueNode | undefined {
  if (container.kind === 'list') return container.items[index];
  const member = container.members[index];
  return member?.kind === 'field' ? member.value : undefined;
}

/** The objects and lists that a value is, or is joined from. */
export function containersOf(node: ValueNode | undefined): Container[] {
  const parts = node?.kind === 'concatenation' ? node.parts : [node];
  return parts.filter((part) => part?.kind === 'object' || part?.kind === 'list');
}

/**
 * The way from the root to the innermost container whose brackets enclose the range. Each slot is the last entry that
 * starts at or before the range, so the last slot's entry may end before it, and its index may be -1.
 */
export function slotsAround({ root }: Tree, { start, end }: Range): Slot[] {
  const slots: Slot[] = [];
  for (let container: Container | undefined = root; container;) {
    const slot: Slot = { container, index: indexBefore(entriesOf(container), start) };
    slots.push(slot);
    container = containersOf(valueIn(slot)).find(
      (inner) =>
        inner.start < start && (end < inner.end || (inner.brackets === 'unclosed' && end === inner.end)),
    );
  }
  return slots;
}
