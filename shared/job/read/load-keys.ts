import type { ConfigEntry, ConfigObject, ConfigValue } from '../../hocon/value';
import type { Findings } from '../../hocon/findings';
import { mapChildren, mapEntries } from '../../hocon/map-config';

/** SeaTunnel reads a key a second time as HOCON. It fails on these characters, and drops quotes and outer white space. */
const reservedInKey = /[$+,=#{}[\]\n]|\/\/|^\s*$/;
const droppedFromKey = /"|^\s|\s$/;

/** Whether a key stays what it is when SeaTunnel loads the job. */
export function survivesLoading(name: string): boolean {
  return !/:|->/.test(name) && !reservedInKey.test(name) && !droppedFromKey.test(name);
}

function put(into: Map<string, ConfigEntry>, [name = '', ...rest]: string[], entry: ConfigEntry): void {
  const earlier = into.get(name)?.value;
  const { value } = entry;
  if (rest.length === 0 && (earlier?.kind !== 'object' || value.kind !== 'object')) {
    into.set(name, entry);
    return;
  }
  const entries = new Map(earlier?.kind === 'object' ? earlier.entries : []);
  if (rest.length > 0) put(entries, rest, entry);
  else if (value.kind === 'object') value.entries.forEach((inner, key) => put(entries, [key], inner));
  into.set(name, {
    key: entry.key,
    value: { kind: 'object', start: value.start, end: value.end, origin: value.origin, entries },
  });
}

function loadOwnKeys(object: ConfigObject, findings: Findings): ConfigObject {
  if ([...object.entries.keys()].every(survivesLoading)) return object;
  const entries = new Map<string, ConfigEntry>();
  for (const [name, entry] of object.entries) {
    const path = name.split('->');
    if (path.includes('') || name.includes(':')) {
      const fault = name.includes(':') ? 'holds a colon' : 'is empty';
      findings.error(
        entry.key,
        'bad-key',
        `SeaTunnel cannot load a key that ${fault}, even in quotes. Rename it.`,
      );
      entries.set(name, entry);
    } else {
      if (reservedInKey.test(name))
        findings.warning(
          entry.key,
          'refused-by-seatunnel',
          'SeaTunnel refuses a job with a key that is blank or holds one of $ + , = # { } [ ] // or a line end, even in quotes.',
        );
      else if (droppedFromKey.test(name))
        findings.warning(
          entry.key,
          'read-otherwise',
          'SeaTunnel drops the quotes and the outer white space of this key, and Sinkbench keeps them.',
        );
      if (path.length > 1)
        findings.warning(
          entry.key,
          'split-key',
          `SeaTunnel splits "${name}" at -> into nested keys, even in quotes.`,
        );
      put(entries, path, entry);
    }
  }
  return { ...object, entries };
}

function holdsOddKey(value: ConfigValue): boolean {
  if (value.kind === 'list') return value.items.some(holdsOddKey);
  if (value.kind !== 'object') return false;
  for (const [name, entry] of value.entries)
    if (!survivesLoading(name) || holdsOddKey(entry.value)) return true;
  return false;
}

/** SeaTunnel reads every key once more as a path: it refuses some, and splits those that hold `->`. */
export function loadKeys(config: ConfigObject, findings: Findings): ConfigObject {
  const load = (value: ConfigValue): ConfigValue => {
    if (!holdsOddKey(value)) return value;
    const loaded = mapChildren(value, load);
    return loaded.kind === 'object' ? loadOwnKeys(loaded, findings) : loaded;
  };
  return loadOwnKeys(mapEntries(config, load), findings);
}
