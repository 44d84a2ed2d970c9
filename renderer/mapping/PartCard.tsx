import type { ReactElement } from 'react';
import { convertibleColumns } from '../../shared/edit/map-converted';
import { type MessagePart, partTypes } from '../../shared/pipeline/output';
import { fieldsFitting } from '../../shared/job/read/read-mapping';
import type { PartExplanation } from '../../shared/pipeline/explain';
import type { Field } from '../../shared/schema/data-type';
import type { SinkView, SourceView } from '../../shared/view/job';
import { useMainState } from '../ipc/state';
import { Select, type Choice } from '../ui/Select';
import { Status } from '../ui/status';
import { addMappedField, freeFieldName, setMapping, mapColumn } from './changes';
import { partTitles, statusOf } from './part-status';

interface Props {
  readonly part: MessagePart;
  readonly explanation: PartExplanation;
  readonly sink: SinkView;
  /** The source that a new field would be added to, when that can be done. */
  readonly extensible: SourceView | undefined;
  readonly dragged: Field | undefined;
}

const withoutField: Readonly<Record<MessagePart, string>> = {
  subject: 'Every row takes the fixed subject',
  id: 'The stream cannot drop duplicates',
  headers: 'Rows add no headers of their own',
  data: 'The job cannot run without one',
};

function FieldChoice({ part, explanation: { rule, field }, sink, extensible }: Props): ReactElement {
  const fitting = fieldsFitting(part, sink.fields);
  const bypassesTransforms = useMainState(({ job }) => job?.outline?.bench.rows !== undefined);
  const hasDefaultMapping = sink.output.kind === 'native' && sink.output.hasDefaultMapping;
  const isWritten = field !== undefined && (!hasDefaultMapping || rule === 'wrong-type');
  const current = field !== undefined && (isWritten || fitting.includes(field)) ? field : undefined;
  const choices: Choice[] = [
    ...fitting.map((name) => ({ id: `field:${name}`, label: name })),
    ...(current === undefined || fitting.includes(current)
      ? []
      : [{ id: `field:${current}`, label: current, detail: `Not a ${partTypes[part]} field of the schema` }]),
    ...convertibleColumns(part, sink.inputFields).map((name) => ({
      id: `convert:${name}`,
      label:
        part === 'headers'
          ? `Add ${name} as a header`
          : `${name}, as ${part === 'data' ? 'UTF-8 bytes' : 'text'}`,
      detail: bypassesTransforms ? 'Writes a computed column' : 'Writes the Sql for it',
    })),
    ...(part === 'data' && current !== undefined
      ? []
      : [{ id: 'none', label: 'No field', detail: withoutField[part] }]),
    ...(extensible
      ? [
          {
            id: 'new',
            label: 'New field',
            detail: `Adds “${freeFieldName(sink, part)}” to the schema, as ${partTypes[part]}`,
          },
        ]
      : []),
  ];
  const choose = (id: string): void => {
    if (id === 'new' && extensible) void addMappedField(sink, extensible, part);
    else if (id.startsWith('convert:')) void mapColumn(sink, part, id.slice('convert:'.length));
    else void setMapping(sink, part, id === 'none' ? undefined : id.slice('field:'.length));
  };
  return (
    <Select
      label={`${partTitles[part]} field`}
      choices={choices}
      value={current === undefined ? 'none' : `field:${current}`}
      onChange={choose}
    />
  );
}

/** One part of the message: the field that feeds it, and the rule that won for the selected row. */
export function PartCard(props: Props): ReactElement {
  const { part, explanation, sink, dragged } = props;
  const { tone, text } = statusOf(part, explanation, sink);
  const takesDragged =
    dragged &&
    [...fieldsFitting(part, sink.fields), ...convertibleColumns(part, sink.inputFields)].includes(
      dragged.name,
    );
  return (
    <div
      className="part"
      role="group"
      aria-label={partTitles[part]}
      data-end={part}
      data-tone={tone}
      data-takes={takesDragged}
      onDragOver={(event) => takesDragged && event.preventDefault()}
      onDrop={() => takesDragged && void mapColumn(sink, part, dragged.name)}
    >
      <h3>{partTitles[part]}</h3>
      {sink.output.kind === 'native' && <FieldChoice {...props} />}
      <Status tone={tone}>{text}</Status>
    </div>
  );
}
