import { isFinal, isObject, mergeObjects } from './draft';
import type {
  Alias,
  Draft,
  Joining,
  Layers,
  ObjectDraft,
  PendingList,
  PendingObject,
  Reference,
} from './draft';
import type { Reading } from './includes';
import { aliasAt, copyTo, remoter } from './substituted-value';
import { isScalar, spellingOf } from '../syntax/tree';
import type { ConfigEntry, ConfigObject, ConfigValue, Origin } from '../value';
import { outsideValue } from './variables';
import type { VariableLog } from './variables';

/** A value whose kind is known. An object's members may still wait, so that they can refer to each other. */
type Shape = ConfigValue | PendingObject;

/** A step yields the steps it depends on in place of calling them, so a long chain needs no call stack. */
type Step<Result> = Generator<Step<unknown>, Result, unknown>;

function* call<Result>(step: Step<Result>): Step<Result> {
  return (yield step) as Result;
}

function run<Result>(first: Step<Result>): Result {
  const stack: Step<unknown>[] = [first];
  let result: unknown;
  for (let step = stack.at(-1); step; step = stack.at(-1)) {
    const next = step.next(result);
    result = next.value;
    if (next.done) stack.pop();
    else stack.push(next.value);
  }
  return result as Result;
}

const cycle = Symbol('cycle');

export function resolve(
  root: ObjectDraft,
  reading: Reading & { readonly variables: VariableLog },
): ConfigObject {
  return root.kind === 'object' ? root : run(new Resolver(root, reading).finishObject(root));
}

class Resolver {
  /** Each holds `cycle` for a draft that is still being worked out. */
  private readonly shapes = new Map<Draft, Shape | undefined | typeof cycle>();
  private readonly values = new Map<Draft, ConfigValue | undefined | typeof cycle>();
  /** For layers that are being worked out: the value so far, which is what a self-reference sees. */
  private readonly earlier = new Map<Draft, () => Shape | undefined>();

  constructor(
    private readonly root: PendingObject,
    private readonly reading: Reading & { readonly variables: VariableLog },
  ) {}

  private *valueOf(draft: Draft): Step<ConfigValue | undefined | typeof cycle> {
    if (isFinal(draft)) return draft;
    if (this.values.has(draft)) return this.values.get(draft);
    if (this.shapes.get(draft) === cycle) return cycle;
    this.values.set(draft, cycle);
    let value: ConfigValue | undefined;
    if (draft.kind === 'pending-object') value = yield* call(this.finishObject(draft));
    else if ((draft.kind === 'reference' || draft.kind === 'alias') && !this.shapes.has(draft)) {
      const found = yield* call(this.follow(draft, (target) => this.valueOf(target)));
      value = found && copyTo(viaOf(draft), found, this.reading.growth);
    } else {
      const shape = yield* call(this.shapeOf(draft));
      if (shape !== cycle)
        value = shape?.kind === 'pending-object' ? yield* call(this.finishObject(shape)) : shape;
    }
    this.values.set(draft, value);
    return value;
  }

  *finishObject({ start, end, origin, entries: drafts }: PendingObject): Step<ConfigObject> {
    const entries = new Map<string, ConfigEntry>();
    for (const [name, { key, value: draft }] of drafts) {
      const value = isFinal(draft)
        ? draft
        : yield* call(this.member(draft, { start: key.start, end: key.end }));
      if (value) entries.set(name, { key, value });
    }
    return { kind: 'object', start, end, origin, entries };
  }

  private *finishList({
    start,
    end,
    origin,
    items: drafts,
  }: PendingList): Step<ConfigValue & { kind: 'list' }> {
    const items: ConfigValue[] = [];
    for (const draft of drafts) {
      const item = isFinal(draft) ? draft : yield* call(this.member(draft, { start, end }));
      if (item) items.push(item);
    }
    return { kind: 'list', start, end, origin, items };
  }

  private *member(draft: Draft, at: Pick<Reference, 'start' | 'end'>): Step<ConfigValue | undefined> {
    const value = yield* this.valueOf(draft);
    return value === cycle ? this.refuseCycle(at, 'This value') : value;
  }

  private *shapeOf(draft: Draft): Step<Shape | undefined | typeof cycle> {
    if (isFinal(draft) || draft.kind === 'pending-object') return draft;
    if (this.shapes.has(draft)) return this.shapes.get(draft);
    this.shapes.set(draft, cycle);
    let shape: Shape | undefined;
    if (draft.kind === 'pending-list') shape = yield* call(this.finishList(draft));
    else if (draft.kind === 'joining') shape = yield* call(this.join(draft));
    else if (draft.kind === 'layers') shape = yield* call(this.flatten(draft));
    else {
      const found = yield* call(this.follow(draft, (target) => this.shapeOf(target)));
      const { growth } = this.reading;
      if (found?.kind === 'pending-object') shape = aliasAt(viaOf(draft), found, growth);
      else shape = found && copyTo(viaOf(draft), found, growth);
    }
    this.shapes.set(draft, shape);
    return shape;
  }

  /** Finds what a reference names, in the file and then outside it, and works it out with `evaluate`. */
  private *follow<Found extends Shape>(
    draft: Reference | Alias,
    evaluate: (target: Draft) => Step<Found | undefined | typeof cycle>,
  ): Step<Found | ConfigValue | undefined> {
    const via = viaOf(draft);
    const name = via.path.join('->');
    let target =
      draft.kind === 'alias' ? this.visible(draft.target) : yield* this.lookUp([...via.scope, ...via.path]);
    if (draft.kind === 'reference' && !target && via.scope.length > 0) target = yield* this.lookUp(via.path);
    const found = target === undefined || target === cycle ? target : yield* call(evaluate(target));
    if (found === cycle) return via.optional ? undefined : this.refuseCycle(via, `\${${name}}`);
    if (draft.kind === 'alias') return found;
    const { surroundings, findings, variables } = this.reading;
    const outside = found ? undefined : outsideValue(name, via, surroundings);
    variables.noteUnquoted(name, found ? 'file' : outside?.origin);
    // A value that is in the file but has an error of its own is not missing as well.
    if (!found && !outside && !via.optional && !(target && findings.hasError)) {
      const hint = name.includes('.') ? ' A dot does not reach into an object: write ${a->b} for that.' : '';
      const message = `\${${name}} has no value. Define it in the job or the environment, or give it as a variable (-i ${name}=...).${hint}`;
      findings.error(via, 'unresolved-substitution', message);
    }
    return found ?? outside;
  }

  private visible(draft: Draft | undefined): Draft | undefined {
    const earlier = draft && this.earlier.get(draft);
    return earlier ? earlier() : draft;
  }

  private *lookUp(path: readonly string[]): Step<Draft | undefined | typeof cycle> {
    let draft: Draft | undefined = this.root;
    for (const name of path) {
      if (!draft || draft.kind === 'pending-list') return undefined;
      const shape: Shape | undefined | typeof cycle = isObject(draft)
        ? draft
        : yield* call(this.shapeOf(draft));
      if (shape === cycle) return cycle;
      draft = isObject(shape) ? this.visible(shape.entries.get(name)?.value) : undefined;
    }
    return draft;
  }

  private refuseCycle(at: Pick<Reference, 'start' | 'end'>, subject: string): undefined {
    const message = `${subject} depends on itself in a cycle. Give one of the values in the cycle directly.`;
    this.reading.findings.error(at, 'substitution-cycle', message);
    return undefined;
  }

  private *flatten(draft: Layers): Step<Shape | undefined> {
    let objects: ObjectDraft[] = [];
    let other: ConfigValue | undefined;
    let appended: ConfigValue[] | undefined;
    const soFar = (): Shape | undefined => {
      const merged = mergeObjects(objects);
      objects = merged ? [merged] : [];
      return merged ?? other;
    };
    this.earlier.set(draft, soFar);
    for (const layer of draft.layers.slice(Math.max(0, draft.layers.findLastIndex(hidesEarlierLayers)))) {
      const shape = yield* call(this.shapeOf(layer));
      if (shape === undefined || shape === cycle) continue;
      if (isObject(shape)) {
        objects.push(shape);
        other = appended = undefined;
      } else if (layer.kind === 'pending-list' && layer.appends && shape.kind === 'list') {
        if (objects.length > 0 || (other && other.kind !== 'list')) {
          this.reading.findings.error(
            layer,
            'append-to-non-list',
            '"+=" needs the earlier value to be a list. Use "=".',
          );
        }
        appended ??= other?.kind === 'list' ? [...other.items] : [];
        for (const item of shape.items) appended.push(item);
        other = { ...(other?.kind === 'list' ? other : shape), items: appended };
        objects = [];
      } else {
        other = shape;
        objects = [];
        appended = undefined;
      }
    }
    this.earlier.delete(draft);
    return soFar();
  }

  private *join(joining: Joining): Step<Shape | undefined> {
    const pieces: (Shape | string)[] = [];
    for (const part of joining.parts) {
      const shape = typeof part === 'string' ? part : yield* call(this.shapeOf(part));
      if (shape !== undefined && shape !== cycle) pieces.push(shape);
    }
    const { start, end } = joining;
    const shapes = pieces.filter((piece) => typeof piece !== 'string');
    const written: Origin = joining.parts.some(isReference) ? 'substitution' : 'literal';
    const origin = shapes.reduce(
      (most, shape) => remoter(most, shape.origin),
      remoter(joining.origin, written),
    );
    if (shapes.every(isScalar)) {
      if (pieces.length === shapes.length && shapes.length < 2)
        return shapes[0] && { ...shapes[0], start, end, origin };
      const spell = (piece: Shape | string): string =>
        typeof piece === 'string' ? piece : isScalar(piece) ? spellingOf(piece) : '';
      return { kind: 'string', start, end, origin, value: pieces.map(spell).join(''), quoted: true };
    }
    if (shapes.every(isObject)) return mergeObjects(shapes);
    if (shapes.every((shape) => shape.kind === 'list')) {
      return { kind: 'list', start, end, origin, items: shapes.flatMap((list) => list.items) };
    }
    this.reading.findings.error(
      joining,
      'bad-concatenation',
      'Text, lists and objects cannot be joined with each other. Put a comma or a new line between these values.',
    );
    return undefined;
  }
}

function viaOf(draft: Reference | Alias): Reference {
  return draft.kind === 'alias' ? draft.via : draft;
}

function isReference(part: Draft | string): boolean {
  return typeof part !== 'string' && part.kind === 'reference';
}

/** A substitution under such a layer is never looked up. */
function hidesEarlierLayers(layer: Draft): boolean {
  return isScalar(layer) || layer.kind === 'list' || (layer.kind === 'pending-list' && !layer.appends);
}
