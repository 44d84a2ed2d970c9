import { maskQuotations } from './secrets';

/** Under these keys lie Sinkbench's own words, and the names of sinks, streams and servers, which readers match on. */
const unmaskedKeys = new Set(
  'code next key name outcome result status step sink stream domain server servers'.split(' '),
);

/** A copy of plain data with the secrets masked in its texts, however deep they lie. */
export function masked<Data>(data: Data, secrets: readonly string[] = []): Data {
  if (secrets.length === 0 || !data) return data;
  if (typeof data === 'string') return maskQuotations(data, secrets) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => masked(item, secrets)) as Data;
  if (typeof data !== 'object') return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [key, unmaskedKeys.has(key) ? item : masked(item, secrets)]),
  ) as Data;
}
