import type { Range } from '../../text/range';
import { isScalar } from '../syntax/tree';
import type { ConfigObject, ConfigValue, Origin } from '../value';

/** A value on its way from the tree to the config. One that needs no lookup and no merge is final at once. */
export type Draft = ConfigValue | Pending;

export type Pending = PendingObject | PendingList | Reference | Alias | Joining | Layers;

export interface Place extends Range {
  readonly origin: Origin;
}

export interface DraftEntry {
  readonly key: Range;
  readonly value: Draft;
}

export interface PendingObject extends Place {
  readonly kind: 'pending-object';
  readonly entries: ReadonlyMap<string, DraftEntry>;
}

export interface PendingList extends Place {
  readonly kind: 'pending-list';
  readonly items: readonly Draft[];
  /** Made by `+=`, so it extends the earlier value of its key. */
  readonly appends: boolean;
}

export interface Reference extends Place {
  readonly kind: 'reference';
  readonly path: readonly string[];
  /** In an included file, the path of the object that included it, which is searched before the root. */
  readonly scope: readonly string[];
  readonly optional: boolean;
  readonly depth: number;
}

/** A member of an object that `via` brought in. */
export interface Alias {
  readonly kind: 'alias';
  readonly target: Draft;
  readonly via: Reference;
}

export interface Joining extends Place {
  readonly kind: 'joining';
  /** A plain string is the white space between two parts. */
  readonly parts: readonly (Draft | string)[];
}

/** The values given to one key, oldest first. */
export interface Layers {
  readonly kind: 'layers';
  readonly layers: Draft[];
}

export type ObjectDraft = ConfigObject | PendingObject;

export function isFinal(draft: Draft): draft is ConfigValue {
  return isScalar(draft) || draft.kind === 'object' || draft.kind === 'list';
}

export function isObject(draft: Draft | undefined): draft is ObjectDraft {
  return draft?.kind === 'object' || draft?.kind === 'pending-object';
}

/** Collects an object's entries. A repeated key keeps its first position and gains a layer. */
export class ObjectBuilder {
  private readonly entries = new Map<string, DraftEntry>();
  private ownLayers: Map<string, Layers> | undefined;
  private final = true;

  add(name: string, entry: DraftEntry): void {
    const earlier = this.entries.get(name);
    if (earlier || !isFinal(entry.value)) this.final = false;
    this.entries.set(name, earlier ? { key: entry.key, value: this.stack(name, earlier, entry) } : entry);
  }

  private stack(name: string, earlier: DraftEntry, later: DraftEntry): Layers {
    const layersOf = ({ value }: DraftEntry): Draft[] => (value.kind === 'layers' ? value.layers : [value]);
    this.ownLayers ??= new Map();
    const stack = this.ownLayers.get(name) ?? { kind: 'layers', layers: [...layersOf(earlier)] };
    this.ownLayers.set(name, stack);
    for (const layer of layersOf(later)) stack.layers.push(layer);
    return stack;
  }

  addAll(object: ObjectDraft): void {
    for (const [name, entry] of object.entries) this.add(name, entry);
  }

  build({ start, end }: Range, origin: Origin): ObjectDraft {
    const { entries } = this;
    if (!this.final) return { kind: 'pending-object', start, end, origin, entries };
    return { kind: 'object', start, end, origin, entries: entries as ConfigObject['entries'] };
  }
}

/** Merges objects given oldest first. The result lies at the last one written out, where an edit would win. */
export function mergeObjects(objects: readonly ObjectDraft[]): ObjectDraft | undefined {
  const place = objects.findLast((object) => object.origin === 'literal') ?? objects.at(-1);
  if (!place || objects.length === 1) return place;
  const builder = new ObjectBuilder();
  for (const object of objects) builder.addAll(object);
  return builder.build(place, place.origin);
}
