import type { ConfigEntry, ConfigObject, ConfigString, ConfigValue } from './value';

/** An object with some values changed. It is the same object when none is. */
export function mapEntries(
  object: ConfigObject,
  change: (value: ConfigValue, name: string) => ConfigValue,
): ConfigObject {
  let entries: Map<string, ConfigEntry> | undefined;
  for (const [name, entry] of object.entries) {
    const value = change(entry.value, name);
    if (value !== entry.value) (entries ??= new Map(object.entries)).set(name, { ...entry, value });
  }
  return entries ? { ...object, entries } : object;
}

/** A list or an object with some of its direct values changed. */
export function mapChildren(
  value: ConfigValue,
  change: (child: ConfigValue, name?: string) => ConfigValue,
): ConfigValue {
  if (value.kind === 'object') return mapEntries(value, change);
  if (value.kind !== 'list') return value;
  const items = value.items.map((item) => change(item));
  return items.some((item, index) => item !== value.items[index]) ? { ...value, items } : value;
}

export function mapStrings(value: ConfigValue, change: (text: ConfigString) => ConfigValue): ConfigValue {
  return value.kind === 'string' ? change(value) : mapChildren(value, (child) => mapStrings(child, change));
}
