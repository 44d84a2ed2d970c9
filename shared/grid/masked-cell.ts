import type { PlainValue } from '../hocon/write/plain';
import { maskMessage, type Secrets } from '../job/secrets/secrets';
import { fromBase64 } from '../schema/base64';
import { utf8 } from '../schema/java-text';
import type { GridCell } from '../view/grid';

const oneCharacterEach = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

function hide(text: string, secrets: Secrets): string {
  // A cell shows base64 as the text that it stands for.
  const bytes = secrets.values.length > 0 ? fromBase64(text) : undefined;
  const decoded = bytes && oneCharacterEach(bytes);
  const encoded =
    decoded && secrets.values.find((secret) => decoded.includes(oneCharacterEach(utf8(secret))));
  return maskMessage(encoded || text, secrets);
}

/** A cell for a value that the job's text does not spell out, and that may therefore hold a secret. */
export function maskedCell(value: PlainValue, secrets: Secrets): GridCell {
  let masked = false;
  const shown = (text: string): string => {
    const hidden = hide(text, secrets);
    masked ||= hidden !== text;
    return hidden;
  };
  const visit = (part: PlainValue): PlainValue => {
    if (part === null || typeof part === 'boolean') return part;
    if (typeof part === 'string') return shown(part);
    if (part.kind === 'list') return { ...part, items: part.items.map(visit) };
    if (part.kind !== 'object') return { ...part, text: shown(part.text) };
    return { ...part, entries: part.entries.map(([key, member]) => [shown(key), visit(member)]) };
  };
  return { value: visit(value), masked };
}
