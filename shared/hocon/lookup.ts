import { isScalar, spellingOf } from './syntax/tree';
import type { ConfigValue } from './value';

export function membersOf(value: ConfigValue | undefined): readonly ConfigValue[] {
  if (value?.kind === 'list') return value.items;
  return value?.kind === 'object' ? Array.from(value.entries.values(), (entry) => entry.value) : [];
}

export function valueAt(value: ConfigValue | undefined, path: readonly string[]): ConfigValue | undefined {
  return path.reduce(
    (outer, name) => (outer?.kind === 'object' ? outer.entries.get(name)?.value : undefined),
    value,
  );
}

export function scalarText(value: ConfigValue | undefined): string | undefined {
  return value && isScalar(value) && value.kind !== 'null' ? spellingOf(value) : undefined;
}
