import { valueAt } from '../hocon/lookup';
import { word, type PlainEntry, block } from '../hocon/write/plain';
import { mappingOption } from '../job/catalogue/nats-sink';
import type { Sink } from '../job/job';
import { defaultMapping } from '../job/read/read-mapping';
import { type Mapping, messageParts } from '../pipeline/output';
import { Writer } from './writer';

/** Changes the parts that `changes` has a key for; an undefined field unmaps its part. */
export function changeMapping(writer: Writer, sink: Sink, changes: Mapping): void {
  const changed = messageParts.filter((part) => part in changes);
  if (changed.length === 0) return;
  const explicit = valueAt(sink.block, [mappingOption.name]);
  if (explicit?.kind === 'object') {
    for (const part of changed) {
      const field = changes[part];
      const current = valueAt(explicit, [part]);
      const isQuoted = current?.kind === 'string' && current.quoted;
      writer.setPath(
        sink.block,
        [mappingOption.name, part],
        field === undefined || isQuoted ? field : word(field),
      );
    }
    return;
  }
  // A written mapping replaces the whole default, so it must repeat what the default did.
  const entries = messageParts.flatMap((part): PlainEntry[] => {
    const isUsed = part === 'data' || sink.fields.some(({ name }) => name === defaultMapping[part]);
    const field = changed.includes(part) ? changes[part] : isUsed ? defaultMapping[part] : undefined;
    return field === undefined ? [] : [[part, word(field)]];
  });
  writer.set(sink.block, [mappingOption.name, block(...entries)]);
}
