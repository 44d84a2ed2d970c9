import type { ConfigValue, ConfigEntry } from '../../hocon/value';
import { textOf } from '../../schema/read-value';
import { fieldValue } from '../../schema/read-value';

const nowhere = { start: 0, end: 0, origin: 'literal' } as const;
const token = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:[\]{}]+|[[\]{}]/g;

export function jsonScalar(written: string): ConfigValue {
  if (written.startsWith('"'))
    return { ...nowhere, kind: 'string', value: JSON.parse(written) as string, quoted: true };
  if (written === 'null') return { ...nowhere, kind: 'null' };
  if (written === 'true' || written === 'false')
    return { ...nowhere, kind: 'boolean', value: written === 'true' };
  return {
    ...nowhere,
    kind: 'number',
    value: /^-?\d+$/.test(written) ? BigInt(written) : Number(written),
    spelling: written,
  };
}

export const jsonList = (items: readonly ConfigValue[]): ConfigValue => ({ ...nowhere, kind: 'list', items });

/** Reads text that is known to be JSON. Unlike `JSON.parse`, it keeps every digit and the order of all keys. */
export function exactJson(text: string): ConfigValue {
  const tokens = (text.match(token) ?? []).reverse();
  const read = (): ConfigValue => {
    const first = tokens.pop() ?? 'null';
    if (first !== '[' && first !== '{') return jsonScalar(first);
    const items: ConfigValue[] = [];
    const entries = new Map<string, ConfigEntry>();
    while (tokens.length > 0 && tokens.at(-1) !== ']' && tokens.at(-1) !== '}') {
      if (first === '[') items.push(read());
      else entries.set(textOf(read()), { key: nowhere, value: read() });
    }
    tokens.pop();
    return first === '[' ? jsonList(items) : { ...nowhere, kind: 'object', entries };
  };
  return read();
}

export function valueAtPath(root: ConfigValue, path: readonly (string | number)[]): ConfigValue | undefined {
  return path.reduce<ConfigValue | undefined>(
    (outer, step) =>
      outer && (outer.kind === 'list' ? outer.items.at(Number(step)) : fieldValue(outer, String(step), -1)),
    root,
  );
}
