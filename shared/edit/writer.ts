import { membersOf, valueAt } from '../hocon/lookup';
import {
  insertFields,
  insertItems,
  removeEntries,
  renameField,
  replaceValue,
  setFieldValue,
} from '../hocon/write/edit';
import { containersOf, slotsAround, valueIn } from '../hocon/syntax/locate';
import type { Slot } from '../hocon/syntax/locate';
import { block, isPlainObject } from '../hocon/write/plain';
import type { PlainEntry, PlainList, PlainObject, PlainValue } from '../hocon/write/plain';
import { printValue } from '../hocon/write/print';
import { spellingOf } from '../hocon/syntax/tree';
import type { FieldNode, ListNode, ObjectNode, Tree } from '../hocon/syntax/tree';
import { type ConfigEntry, type ConfigList, type ConfigObject, type ConfigValue } from '../hocon/value';
import type { Range, TextEdit } from '../text/range';
import { refuseIndirect, refuseSubstituted } from './refusals';

const sameRange = (a: Range, b: Range): boolean => a.start === b.start && a.end === b.end;

/** Whether a substitution brought the entry in with its whole object, so that it has no text of its own. */
export const isInherited = ({ key, value }: ConfigEntry): boolean => sameRange(key, value);

/** Changes resolved values by editing the text that they came from, and gathers the edits. */
export class Writer {
  readonly edits: TextEdit[] = [];

  constructor(
    readonly tree: Tree,
    readonly config: ConfigObject,
    private readonly overwrite: boolean,
  ) {}

  add(edits: readonly TextEdit[]): void {
    for (const edit of edits) this.edits.push(edit);
  }

  private slotOf(range: Range): Slot {
    return slotsAround(this.tree, range).at(-1) ?? refuseIndirect({ origin: 'literal' });
  }

  private fieldIn({ container, index }: Slot): FieldNode | undefined {
    const member = container.kind === 'object' ? container.members[index] : undefined;
    return member?.kind === 'field' ? member : undefined;
  }

  /** The braces of an object, unless it is brought in or implied by `a->b`. */
  objectNode(object: ConfigObject): ObjectNode | undefined {
    if (object.origin !== 'literal') return undefined;
    if (object === this.config) return this.tree.root;
    return containersOf(valueIn(this.slotOf(object)))
      .filter((node) => node.kind === 'object')
      .find((node) => sameRange(node, object));
  }

  /** The list's brackets, when they hold its items one for one. */
  findListNode(list: ConfigList): ListNode | undefined {
    const node = list.origin === 'literal' ? valueIn(this.slotOf(list)) : undefined;
    return node?.kind === 'list' && node.items.length === list.items.length ? node : undefined;
  }

  listNode(list: ConfigList): ListNode {
    return this.findListNode(list) ?? refuseIndirect(list);
  }

  /** Refuses to lose a value that is not written out, unless the command allows it. */
  guard(value: ConfigValue): void {
    if (value.origin === 'include') refuseIndirect(value);
    if (value.origin !== 'literal' && !this.overwrite) refuseSubstituted(value);
    for (const member of membersOf(value)) this.guard(member);
  }

  /** Writes over a value that has text of its own. */
  replace(value: ConfigValue, next: PlainValue): void {
    this.guard(value);
    const slot = this.slotOf(value);
    const field = this.fieldIn(slot);
    const node = valueIn(slot) ?? refuseIndirect(value);
    if (value.start < node.start) refuseIndirect(value);
    this.add(field ? setFieldValue(this.tree, field, next) : [replaceValue(this.tree, node, next)]);
  }

  /** Like `replace`, but touches only the parts that differ. */
  assign(value: ConfigValue, next: PlainValue): void {
    if (isSame(value, next)) return;
    if (value.kind === 'object' && isPlainObject(next) && this.assignEntries(value, next)) return;
    if (value.kind === 'list' && isPlainList(next) && this.assignItems(value, next)) return;
    this.replace(value, next);
  }

  private assignEntries(object: ConfigObject, { entries }: PlainObject): boolean {
    if (!this.objectNode(object)) return false;
    const wanted = new Set(entries.map(([name]) => name));
    const names = [...object.entries.keys()];
    const kept = names.filter((name) => wanted.has(name));
    const addsAndRemoves = kept.length < names.length && kept.length < entries.length;
    if (addsAndRemoves || kept.some((name, index) => entries[index]?.[0] !== name)) return false;
    this.remove(object, ...names.filter((name) => !wanted.has(name)));
    this.set(object, ...entries);
    return true;
  }

  private assignItems(list: ConfigList, { items }: PlainList): boolean {
    const node = this.findListNode(list);
    if (!node) return false;
    const surplus: number[] = [];
    list.items.forEach((item, index) => {
      const next = items[index];
      if (next !== undefined) return this.assign(item, next);
      this.guard(item);
      surplus.push(index);
    });
    this.add(removeEntries(this.tree, node, surplus));
    this.add(insertItems(this.tree, node, list.items.length, items.slice(list.items.length)));
    return true;
  }

  /** Assigns the keys that the object has written out, and adds the others at its end. */
  set(object: ConfigObject, ...entries: readonly PlainEntry[]): void {
    const added = entries.filter(([name, next]) => {
      const entry = object.entries.get(name);
      if (!entry) return true;
      if (isSame(entry.value, next)) return false;
      if (isInherited(entry)) this.guard(entry.value);
      else this.assign(entry.value, next);
      return isInherited(entry);
    });
    if (added.length > 0) this.append(object, added);
  }

  private append(object: ConfigObject, entries: readonly PlainEntry[]): void {
    const node = this.objectNode(object);
    const whole = node === this.tree.root ? node : valueIn(this.slotOf(object));
    if (node && node.end === whole?.end)
      return this.add(insertFields(this.tree, node, node.members.length, entries));
    if (whole?.kind !== 'substitution' && whole?.kind !== 'concatenation') refuseIndirect(object);
    // Braces after a substitution merge with it and win.
    const text = ` ${printValue({ kind: 'object', entries }, this.tree, () => '')}`;
    this.add([{ start: whole.end, end: whole.end, text }]);
  }

  /** Sets the key at the end of a path, making the objects on the way. An undefined value removes it. */
  setPath(object: ConfigObject, [name, ...rest]: readonly string[], next: PlainValue | undefined): void {
    if (name === undefined) return;
    if (rest.length === 0)
      return next === undefined ? this.remove(object, name) : this.set(object, [name, next]);
    const inner = object.entries.get(name)?.value;
    const current = valueAt(inner, rest);
    if (next === undefined ? !current : current && isSame(current, next)) return;
    if (
      inner?.kind === 'object' &&
      (next === undefined || this.objectNode(inner) || current?.origin === 'literal')
    ) {
      return this.setPath(inner, rest, next);
    }
    if (next === undefined) return;
    const nested = rest.reduceRight<PlainValue>((value, key) => block([key, value]), next);
    if (inner?.kind !== 'object') return this.set(object, [name, nested]);
    // A second block of the same name merges into one that has no braces to add to.
    if (current) this.guard(current);
    this.append(object, [[name, nested]]);
  }

  /** The container of an entry's field, and the index of each field there that has its key. */
  private fieldsOf(entry: ConfigEntry): { node: ObjectNode; indices: number[] } {
    const slot = this.slotOf(entry.key);
    const path = this.fieldIn(slot)?.key.path.join('\n');
    if (isInherited(entry) || slot.container.kind !== 'object') refuseIndirect(entry.value);
    const indices = slot.container.members.flatMap((member, index) =>
      member.kind === 'field' && member.key.path.join('\n') === path ? [index] : [],
    );
    return { node: slot.container, indices };
  }

  remove(object: ConfigObject, ...names: readonly string[]): void {
    const doomed = new Map<ObjectNode, number[]>();
    for (const entry of names.flatMap((name) => object.entries.get(name) ?? [])) {
      const { node, indices } = this.fieldsOf(entry);
      this.guard(entry.value);
      doomed.set(node, [...(doomed.get(node) ?? []), ...indices]);
    }
    for (const [node, indices] of doomed) this.add(removeEntries(this.tree, node, indices));
  }

  rename(object: ConfigObject, name: string, to: string): void {
    const entry = object.entries.get(name);
    if (!entry) return;
    const { node, indices } = this.fieldsOf(entry);
    for (const index of indices) {
      const field = this.fieldIn({ container: node, index });
      if (field?.key.path.length !== 1) refuseIndirect(entry.value);
      this.add([renameField(this.tree, field, to)]);
    }
  }
}

function isPlainList(value: PlainValue): value is PlainList {
  return typeof value === 'object' && value?.kind === 'list';
}

function isSame(value: ConfigValue, next: PlainValue): boolean {
  if (next === null) return value.kind === 'null';
  if (typeof next !== 'object') return 'value' in value && value.value === next;
  switch (next.kind) {
    case 'word':
      return value.kind === 'string' && value.value === next.text;
    case 'number':
      return value.kind === 'number' && spellingOf(value) === next.text;
    case 'list':
      return value.kind === 'list' && areSame(value.items, next.items);
    case 'object':
      return (
        value.kind === 'object' &&
        [...value.entries.keys()].every((name, index) => next.entries[index]?.[0] === name) &&
        areSame(
          membersOf(value),
          next.entries.map(([, member]) => member),
        )
      );
  }
}

function areSame(values: readonly ConfigValue[], others: readonly PlainValue[]): boolean {
  return (
    values.length === others.length && values.every((value, index) => isSame(value, others[index] ?? null))
  );
}
