import type { ConfigValue } from './value';

/** Compact JSON in key order, with every digit of an integer. */
export function configToJson(value: ConfigValue): string {
  switch (value.kind) {
    case 'object': {
      const members = [...value.entries].map(
        ([name, entry]) => `${JSON.stringify(name)}:${configToJson(entry.value)}`,
      );
      return `{${members.join(',')}}`;
    }
    case 'list':
      return `[${value.items.map(configToJson).join(',')}]`;
    case 'number':
      // JSON has no word for the infinity that `1e999` gives.
      return Number.isFinite(Number(value.value)) ? String(value.value) : `"${value.value}"`;
    case 'null':
      return 'null';
    default:
      return JSON.stringify(value.value);
  }
}
