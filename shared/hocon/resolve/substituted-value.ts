import type { Draft, DraftEntry, PendingObject, Place, Reference } from './draft';
import { checkNesting } from '../limits';
import type { Growth } from '../limits';
import { isScalar, spellingOf } from '../syntax/tree';
import type { ScalarNode } from '../syntax/tree';
import type { ConfigEntry, ConfigValue, Origin } from '../value';

/** What each copied value counts as beside its text, so that a list of tiny items cannot double for long. */
const costOfValue = 64;

const byRemoteness: readonly Origin[] = ['literal', 'substitution', 'variable', 'include', 'environment'];

/** The origin that matters most: a value that holds anything from the environment may be a secret. */
export function remoter(a: Origin, b: Origin): Origin {
  return byRemoteness.indexOf(a) > byRemoteness.indexOf(b) ? a : b;
}

function placeAt(via: Reference, origin: Origin): Place {
  // What a substitution in the job takes from an included file can still be overwritten in the job.
  const own = origin === 'literal' || origin === 'include' ? 'substitution' : origin;
  return { start: via.start, end: via.end, origin: remoter(via.origin, own) };
}

/** Spelt out, because V8 is many times slower to spread a copy of a copy. */
function scalarAt({ start, end, origin }: Place, scalar: ScalarNode): ScalarNode {
  switch (scalar.kind) {
    case 'string':
      return { kind: 'string', start, end, origin, value: scalar.value, quoted: scalar.quoted };
    case 'number':
      return { kind: 'number', start, end, origin, value: scalar.value, spelling: scalar.spelling };
    case 'boolean':
      return { kind: 'boolean', start, end, origin, value: scalar.value };
    case 'null':
      return { kind: 'null', start, end, origin };
  }
}

/** Copies a value to where the substitution stands for it. */
export function copyTo(via: Reference, value: ConfigValue, growth: Growth, depth = via.depth): ConfigValue {
  const { start, end, origin } = placeAt(via, value.origin);
  growth.add(isScalar(value) ? Math.max(spellingOf(value).length, costOfValue) : costOfValue, via);
  if (isScalar(value)) return scalarAt({ start, end, origin }, value);
  checkNesting(depth, via);
  if (value.kind === 'list') {
    const items = value.items.map((item) => copyTo(via, item, growth, depth + 1));
    return { kind: 'list', start, end, origin, items };
  }
  const key = { start, end };
  const entries = new Map<string, ConfigEntry>();
  for (const [name, entry] of value.entries) {
    growth.add(name.length + costOfValue, via);
    entries.set(name, { key, value: copyTo(via, entry.value, growth, depth + 1) });
  }
  return { kind: 'object', start, end, origin, entries };
}

/** The same for an object whose members are not known yet: each is copied when it is needed. */
export function aliasAt(via: Reference, object: PendingObject, growth: Growth): PendingObject {
  const place = placeAt(via, object.origin);
  const inner = { ...via, depth: via.depth + 1 };
  checkNesting(via.depth, via);
  const entries = new Map<string, DraftEntry>();
  for (const [name, entry] of object.entries) {
    const layers = entry.value.kind === 'layers' ? entry.value.layers.length : 1;
    growth.add(name.length + (1 + layers) * costOfValue, via);
    const value: Draft = { kind: 'alias', target: entry.value, via: inner };
    entries.set(name, { key: place, value });
  }
  return { kind: 'pending-object', ...place, entries };
}
