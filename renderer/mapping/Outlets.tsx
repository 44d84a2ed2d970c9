import { GripVertical } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { rowKindHeader } from '../../shared/message/headers';
import type { Explanation } from '../../shared/pipeline/explain';
import { sendsRowKind } from '../../shared/pipeline/output';
import type { Field } from '../../shared/schema/data-type';
import { printType } from '../../shared/schema/type-text';
import type { SinkView } from '../../shared/view/job';
import { Checkbox } from '../ui/Checkbox';
import { CommitField } from '../ui/CommitField';
import { setOption } from './changes';
import { stateOf, type Outlet, type Wire } from './wires';

interface LineProps {
  readonly outlet: Outlet;
  readonly wires: readonly Wire[];
  /** Undefined when there is none to show. */
  readonly value: string | null | undefined;
  readonly children: ReactNode;
}

/** An outlet, and the straight start of its wire with the row's value on it. */
function Line({ outlet, wires, value, children }: LineProps): ReactElement {
  const isBlank = value === null || value?.trim() === '';
  return (
    <li className="outlet" data-end={outlet} data-state={stateOf(outlet, wires)}>
      {children}
      <span className="outlet-lead">
        {value !== undefined && (
          <span
            className="outlet-value mono clipped"
            data-blank={isBlank || undefined}
            title={value ?? undefined}
          >
            {isBlank ? (value === null ? 'null' : 'blank') : value}
          </span>
        )}
      </span>
    </li>
  );
}

interface Props {
  readonly sink: SinkView;
  readonly explanation: Explanation;
  readonly wires: readonly Wire[];
  /** Told of the field that is being dragged to a part, and of the drag's end. */
  readonly onDrag: (field: Field | undefined) => void;
}

function FieldChip({ field, onDrag }: { field: Field; onDrag?: Props['onDrag'] }): ReactElement {
  return (
    <span
      className="outlet-field"
      title={`${field.name}: ${printType(field.type)}`}
      draggable={onDrag !== undefined}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.effectAllowed = 'link';
        dataTransfer.setData('application/x-sinkbench-field', field.name);
        onDrag?.(field);
      }}
      onDragEnd={() => onDrag?.(undefined)}
    >
      {onDrag && <GripVertical aria-hidden />}
      <strong className="clipped">{field.name}</strong>
      <span className="outlet-type clipped">{field.type.kind}</span>
    </span>
  );
}

function RowKindOption({ sink }: { sink: SinkView }): ReactElement {
  return (
    <span className="outlet-setting" title={`Sends the row's kind as the header ${rowKindHeader}`}>
      <Checkbox
        isSelected={sendsRowKind(sink.output)}
        onChange={(isOn) => void setOption(sink, 'include_row_kind_header', isOn)}
      >
        Row-kind header
      </Checkbox>
    </span>
  );
}

/** Everything that can feed a message: the subject option, the fields and the row's kind. */
export function Outlets({ sink, explanation, wires, onDrag }: Props): ReactElement {
  const isNative = sink.output.kind === 'native';
  const hasSubjectField = sink.fields.some(({ name }) => name === sink.output.mapping?.subject);
  const subjectLabel = hasSubjectField ? 'Fallback subject' : 'Fixed subject';
  const lines = sink.fields.map((field) => (
    <Line
      key={`field:${field.name}`}
      outlet={`field:${field.name}`}
      wires={wires}
      value={explanation.values.get(field.name)}
    >
      <FieldChip field={field} onDrag={isNative ? onDrag : undefined} />
    </Line>
  ));
  if (isNative) {
    // Above a last field that is the data, so that their wires need not cross.
    const place = sink.fields.at(-1)?.name === sink.output.mapping?.data ? -1 : lines.length;
    lines.splice(
      place,
      0,
      <Line key="row-kind" outlet="row-kind" wires={wires} value={explanation.kind}>
        <RowKindOption sink={sink} />
      </Line>,
    );
  }
  return (
    <ul className="outlets" aria-label="What the row gives">
      <li className="outlet" data-end="subject-option" data-state={stateOf('subject-option', wires)}>
        <span className="outlet-setting" aria-hidden>
          {subjectLabel}
        </span>
        <span className="outlet-lead">
          <CommitField
            aria-label={subjectLabel}
            placeholder="none"
            value={sink.output.subject ?? ''}
            onCommit={(typed) => setOption(sink, 'subject', typed.trim() || undefined)}
          />
        </span>
      </li>
      {lines}
    </ul>
  );
}
