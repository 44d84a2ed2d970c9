import { maskValues } from '../../../../shared/job/secrets/secrets';
import { lastGoodAnalysis } from './analyse';

/** The window acts on these, and no value of the job gets into them. */
const ownWords = new Set(['status', 'result', 'code', 'sink', 'time']);

function hidden(value: unknown, secrets: readonly string[]): unknown {
  if (typeof value === 'string') return maskValues(value, secrets);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => hidden(item, secrets));
  if (value instanceof Uint8Array) {
    const bytes = Buffer.from(value);
    const isTainted = secrets.some((secret) => bytes.includes(secret));
    // A copy, since a view would take its whole buffer across.
    return new Uint8Array(isTainted ? Buffer.from(maskValues(bytes.toString(), secrets)) : value);
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, ownWords.has(key) ? item : hidden(item, secrets)]),
  );
}

/** Plain data about messages, with stars for those secrets of the job that its text does not show. */
export function hideSecrets<Data>(data: Data): Data {
  return hidden(data, lastGoodAnalysis()?.loaded.secrets.unwritten ?? []) as Data;
}
