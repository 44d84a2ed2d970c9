import { CircleAlert, FileInput, TriangleAlert, Variable } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { cellText, entriesOf, isNumeric, writtenText } from '../../shared/grid/cell-text';
import type { DataType } from '../../shared/schema/data-type';
import type { Flaw, GridCell } from '../../shared/view/grid';
import { useUncommitted } from '../ui/typing';
import { cellId, commitDraft, useEditing } from './editing';
import { pressInDraft } from './keys';

const longestShown = 200;

export function originText({ from }: GridCell): string | undefined {
  if (!from) return undefined;
  const names = {
    substitution: 'a substitution',
    variable: 'a variable',
    environment: 'the environment',
    include: 'an included file',
  };
  return `From ${names[from.origin]}: ${from.text}`;
}

export function FlawMark({ flaw }: { flaw: Flaw }): ReactElement {
  const Icon = flaw.severity === 'error' ? CircleAlert : TriangleAlert;
  return <Icon className="grid-mark" data-severity={flaw.severity} aria-hidden />;
}

export function shownText({ value, masked }: GridCell, type: DataType | undefined): string {
  const pairs = entriesOf(value)?.map(
    ([key, inner]) => `${key}: ${inner === null ? 'null' : writtenText(inner)}`,
  );
  const text = pairs?.length ? pairs.join(', ') : cellText(value, masked ? undefined : type);
  return text.slice(0, longestShown).replace(/\r?\n/g, '↵');
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus({ preventScroll: true });
  box?.setSelectionRange(box.value.length, box.value.length);
}

/** A box of several lines, since one of a single line would drop the line ends of pasted text. */
function DraftInput({ label }: { label: string }): ReactElement {
  const draft = useEditing((editing) => editing.draft);
  useUncommitted(true, () => {
    commitDraft();
    return true;
  });
  return (
    <textarea
      className="grid-input mono"
      aria-label={label}
      ref={focusAtEnd}
      wrap="off"
      spellCheck={false}
      value={draft?.text ?? ''}
      onChange={({ target }) => useEditing.setState({ draft: draft && { ...draft, text: target.value } })}
      // Switching to another window leaves the cell open, to come back to.
      onBlur={({ target }) => document.activeElement !== target && commitDraft()}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (pressInDraft(event)) event.preventDefault();
      }}
    />
  );
}

interface Props {
  readonly row: number;
  readonly column: number;
  readonly name: string;
  readonly type?: DataType;
  /** Undefined in the blank row, and in one that has not arrived. */
  readonly cell?: GridCell;
  readonly isSelected: boolean;
  readonly isActive: boolean;
  readonly isEditing: boolean;
}

export const Cell = memo(function Cell(props: Props): ReactElement {
  const { row, column, name, type, cell, isSelected, isActive, isEditing } = props;
  const text = cell && shownText(cell, type);
  const note = cell && [cell.flaw?.message, originText(cell)].filter(Boolean).join('\n');
  const Origin = cell?.from?.origin === 'include' ? FileInput : Variable;
  return (
    <div
      id={cellId({ row, column })}
      className="grid-cell mono"
      role="gridcell"
      aria-selected={isSelected}
      aria-invalid={cell?.flaw?.severity === 'error' || undefined}
      title={note || undefined}
      data-column={column}
      data-active={isActive || undefined}
      data-severity={cell?.flaw?.severity}
      data-numeric={isNumeric(type) || undefined}
    >
      {isEditing ? (
        <DraftInput label={`${name}, row ${row + 1}`} />
      ) : (
        <>
          {cell?.flaw && <FlawMark flaw={cell.flaw} />}
          {cell?.from && <Origin className="grid-mark" aria-hidden />}
          {cell && (text ? <span>{text}</span> : <i>{cell.value === null ? 'null' : 'empty'}</i>)}
        </>
      )}
    </div>
  );
});
