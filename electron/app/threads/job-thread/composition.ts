// Works out, for the composer, where each part of a row's message is written.
import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../../../../shared/hocon/lookup';
import type { Sink } from '../../../../shared/job/job';
import { masked } from '../../../../shared/job/secrets/masked';
import { rowWriter } from '../../../../shared/message/json-payload';
import { fieldOrigin } from '../../../../shared/pipeline/field-origin';
import {
  mappedPosition,
  messageParts,
  partTypes,
  routesByRow,
  type MessagePart,
} from '../../../../shared/pipeline/output';
import type { Field } from '../../../../shared/schema/data-type';
import { utf8 } from '../../../../shared/schema/java-text';
import type { Row, Value } from '../../../../shared/schema/row';
import { printType } from '../../../../shared/schema/type-text';
import type { Range } from '../../../../shared/text/range';
import type { Composition, PartOrigin, WrittenParts } from '../../../../shared/view/composer';
import type { RowOrigin } from '../../../../shared/view/row-numbers';
import type { GoodAnalysis } from './analysis';

function writtenParts(sink: Sink, { values }: Row): WrittenParts {
  const [subject, id, headers, data] = messageParts.map((part) => values[mappedPosition(sink, part)]);
  const text = (value: Value | undefined): string => (typeof value === 'string' ? value : '');
  const json = sink.output.kind === 'json' ? utf8(rowWriter(sink.fields)(values)) : undefined;
  return {
    subject: routesByRow(sink) ? text(subject) : (sink.output.subject ?? ''),
    id: text(id),
    headers: headers instanceof Map ? Array.from(headers, ([key, value]) => [text(key), text(value)]) : [],
    // A copy, since a view would take its whole buffer across.
    data: new Uint8Array(json ?? (data instanceof Uint8Array ? data : [])),
  };
}

function originOfPart(
  { job, loaded, lines, outline }: GoodAnalysis,
  sink: Sink,
  input: number,
  part: MessagePart,
): PartOrigin {
  const readOnly = (reason: string, at: Range | 'mapping' | 'rows'): PartOrigin => ({
    kind: 'read-only',
    reason,
    leadsTo: typeof at === 'string' ? at : lines.rangeOf(at),
  });
  const { source, transforms = [] } = sink.inputs[input] ?? {};
  const columns =
    outline.sinks.find(({ name }) => name === sink.name)?.inputs[input]?.columns ?? new Map<string, Field>();
  const field = sink.fields[mappedPosition(sink, part)];
  const isWholeRow = part === 'data' && sink.output.kind === 'json';
  if (!field && part === 'subject') return { kind: 'option' };
  if (!field && !isWholeRow)
    return readOnly(sink.output.kind === 'json' ? 'not sent in JSON format' : 'not mapped', 'mapping');
  if (field && printType(field.type) !== partTypes[part]) return readOnly('of the wrong type', 'mapping');

  const origin = field && fieldOrigin(field.name, transforms, job.bench.columns);
  if (field && origin && 'computedBy' in origin) {
    if (origin.computedBy !== 'template')
      return readOnly(`computed by ${origin.computedBy.name}`, origin.computedBy.block);
    const template = loaded.config && valueAt(loaded.config, ['bench', 'columns', field.name]);
    return readOnly('computed by a template', template ?? 'mapping');
  }
  if (source?.rows.kind !== 'inline')
    return readOnly(source?.rows.kind === 'generated' ? 'generated' : 'read from a file', 'rows');
  const column = field && columns.get(field.name);
  if (column && ['string', partTypes[part]].includes(printType(column.type)))
    return { kind: 'column', column };
  const copied = sink.fields.flatMap(({ name, type }) => {
    const own = columns.get(name);
    return isWholeRow && own?.type.kind === type.kind ? [[name, own] as const] : [];
  });
  return copied.length > 0
    ? { kind: 'row', columns: new Map(copied) }
    : readOnly('computed by a transform', transforms.at(-1)?.block ?? 'rows');
}

/** `row` has its computed columns. */
export function compositionOf(
  analysis: GoodAnalysis,
  sink: Sink,
  { source, index, input }: RowOrigin,
  row: Row,
): Composition {
  const parts = writtenParts(sink, row);
  const hidden = masked(parts, analysis.loaded.secrets.unwritten);
  const originOf = (part: MessagePart): PartOrigin =>
    // The window gets stars in place of a secret, and must not write them back.
    isDeepStrictEqual(hidden[part], parts[part])
      ? originOfPart(analysis, sink, input, part)
      : { kind: 'read-only', reason: 'holds a secret', leadsTo: 'rows' };
  const origins = Object.fromEntries(messageParts.map((part) => [part, originOf(part)]));
  return { source, index, sink: sink.name, parts, origins: origins as Composition['origins'] };
}
