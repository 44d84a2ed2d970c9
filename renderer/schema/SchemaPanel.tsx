import { fileNameOf } from '../../shared/job/fixture';
import { StageSchema } from '../grid/stages/StageSchema';
import './schema.css';
import { ArrowDown, ArrowUp, GripVertical, Trash2 } from 'lucide-react';
import { useState, type PointerEvent, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { columnNameFault } from '../../shared/edit/column-names';
import type { Sheet } from '../../shared/grid/sheet';
import { messageParts } from '../../shared/pipeline/output';
import type { GridColumn } from '../../shared/view/grid';
import { AddColumnButton } from '../grid/AddColumnButton';
import { useParses } from '../grid/editing';
import { changeSheet } from '../grid/sheet';
import { SourceFrame, SourcePicker } from '../grid/SourceFrame';
import { useSelection } from '../job/selection';
import { Button } from '../ui/Button';
import { CommitField } from '../ui/CommitField';
import { followDrag, numberAt } from '../ui/drag';
import { counted } from '../../shared/text/figures';
import { Count, Status } from '../ui/status';
import { TypeEditor } from '../grid/TypeEditor';

interface LineProps {
  readonly sheet: Sheet;
  readonly column: GridColumn;
  readonly at: number;
  /** The column that is being dragged, and where it would land. */
  readonly drag?: { readonly from: number; readonly to: number };
  readonly onDrag: (drag: LineProps['drag']) => void;
}

function ColumnLine({
  sheet: { source, columns },
  column: { name, type, flaw },
  at,
  drag,
  onDrag,
}: LineProps): ReactElement {
  const isDisabled = !useParses();
  const { sink } = useSelection();
  const isMapped =
    sink?.output.kind === 'native' &&
    sink.inputs.some((input) => input.source === source && input.stages.length === 0);
  const parts = messageParts.filter((part) => isMapped && sink.output.mapping?.[part] === name);
  const names = columns.map((other) => other.name);

  const moveTo = (to: number): void => {
    if (to !== at && to >= 0 && to < columns.length)
      void changeSheet({ type: 'move-column', source, column: name, to });
  };
  const step = (by: 1 | -1): void => {
    flushSync(() => moveTo(at + by));
    // Lines keep their places while columns move through them, so the focus has to follow.
    document.querySelector<HTMLElement>(`[data-place="${at + by}"] [data-step="${by}"]`)?.focus();
  };
  const startDrag = (event: PointerEvent): void => {
    let to = at;
    followDrag(event, {
      scroller: event.currentTarget.closest('.scrolls'),
      over: (point) => onDrag({ from: at, to: (to = numberAt(point, 'data-place') ?? to) }),
      end: (dropped) => {
        onDrag(undefined);
        if (dropped) moveTo(to);
      },
    });
  };

  const drop = drag?.to === at && drag.from !== at ? (drag.from > at ? 'before' : 'after') : undefined;
  return (
    <li className="schema-column" aria-label={name} data-place={at} data-drop={drop}>
      <span
        className="schema-grip"
        title="Drag to reorder"
        onPointerDown={isDisabled ? undefined : startDrag}
      >
        <GripVertical aria-hidden />
      </span>
      <CommitField
        aria-label={`Name of column ${at + 1}`}
        value={name}
        isDisabled={isDisabled}
        faultOf={(typed) => columnNameFault(typed, names)?.message}
        onCommit={(to) => void changeSheet({ type: 'rename-column', source, column: name, to })}
      />
      <div>
        <TypeEditor
          label={`Type of ${name}`}
          type={type}
          isDisabled={isDisabled}
          onChange={(dataType) => void changeSheet({ type: 'retype-column', source, column: name, dataType })}
        />
        {flaw && <Status tone="bad">{flaw.message}</Status>}
      </div>
      <div className="schema-tools">
        {parts.length > 0 && (
          <span title="The part of the message that this column becomes">
            <Count tone="info">{parts.join(', ')}</Count>
          </span>
        )}
        <Button
          look="quiet"
          icon={ArrowUp}
          hint={`Move ${name} up`}
          data-step={-1}
          isDisabled={isDisabled}
          onPress={() => step(-1)}
        />
        <Button
          look="quiet"
          icon={ArrowDown}
          hint={`Move ${name} down`}
          data-step={1}
          isDisabled={isDisabled}
          onPress={() => step(1)}
        />
        <Button
          look="quiet"
          icon={Trash2}
          hint={`Delete ${name}`}
          isDisabled={isDisabled}
          onPress={() => void changeSheet({ type: 'delete-column', source, column: name })}
        />
      </div>
    </li>
  );
}

function Columns({ sheet }: { sheet: Sheet }): ReactElement {
  const [drag, setDrag] = useState<LineProps['drag']>();
  return (
    <ul className="scrolls schema" aria-label="Columns" tabIndex={0}>
      {sheet.columns.map((column, at) => (
        <ColumnLine key={at} sheet={sheet} column={column} at={at} drag={drag} onDrag={setDrag} />
      ))}
    </ul>
  );
}

export function SchemaPanel(): ReactElement {
  const { source, stage } = useSelection();
  if (stage !== undefined) return <StageSchema />;
  const tools = ({ columns }: Sheet): ReactElement => (
    <div className="bar grid-tools">
      <SourcePicker />
      <AddColumnButton />
      <span className="spacer" />
      <span className="soft schema-count">
        {counted(columns.length, 'column')}
        {source?.fixture?.isInferred && `, inferred from ${fileNameOf(source.fixture)}`}
      </span>
    </div>
  );
  return <SourceFrame tools={tools}>{(sheet) => <Columns sheet={sheet} />}</SourceFrame>;
}
