import type { JobCommand } from '../../shared/edit/command';
import { freeName, convertibleColumns } from '../../shared/edit/map-converted';
import type { PlainValue } from '../../shared/hocon/write/plain';
import { type MessagePart, partTypes } from '../../shared/pipeline/output';
import { parseType } from '../../shared/schema/type-text';
import type { SinkView, SourceView } from '../../shared/view/job';
import { editJob, editShownValue } from '../job/edit-job';

export function setOption(sink: SinkView, option: string, value: PlainValue | undefined): Promise<void> {
  return editShownValue({ type: 'set-sink-option', sink: sink.name, option, value });
}

export function setMapping(sink: SinkView, part: MessagePart, field: string | undefined): Promise<boolean> {
  return editJob({ type: 'set-mapping', sink: sink.name, part, field });
}

/** The name that a new field for a part would get. */
export function freeFieldName({ fields }: SinkView, part: MessagePart): string {
  return freeName(
    part,
    fields.map(({ name }) => name),
  );
}

/** Feeds a part from a column, which is converted if its type does not fit. */
export function mapColumn(sink: SinkView, part: MessagePart, column: string): Promise<boolean> {
  if (!convertibleColumns(part, sink.inputFields).includes(column)) return setMapping(sink, part, column);
  return editJob({ type: 'map-converted', sink: sink.name, part, column });
}

export function addMappedField(sink: SinkView, source: SourceView, part: MessagePart): Promise<boolean> {
  const column = freeFieldName(sink, part);
  const dataType = parseType(partTypes[part]);
  const add: JobCommand = {
    type: 'add-column',
    source: source.name,
    at: source.fields.length,
    column,
    dataType,
  };
  // The default mapping finds a field with the part's own name by itself.
  if (sink.output.mapping?.[part] === column) return editJob(add);
  return editJob(add, { type: 'set-mapping', sink: sink.name, part, field: column });
}
