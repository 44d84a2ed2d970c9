import type { KeyboardEvent } from 'react';
import { Sparkles } from 'lucide-react';
import { type ReactElement, type ReactNode, useState, useEffect, type CSSProperties } from 'react';
import { isNumeric } from '../../../shared/grid/cell-text';
import type { Field } from '../../../shared/schema/data-type';
import { printType } from '../../../shared/schema/type-text';
import { figure } from '../../../shared/text/figures';
import type { StagePage, StageLine } from '../../../shared/view/stage';
import { useSelection, useChoice, selectSinkRow, selectSourceRow } from '../../job/selection';
import { Status } from '../../ui/status';
import { useVirtualRows, rowHeight } from '../../ui/use-virtual-rows';
import { shownText } from '../Cell';
import { LastAck } from '../GridLine';
import { StageStrip } from './StageStrip';
import { useStagePage } from './use-stage-page';

const keySteps: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

function Head({ fields, changed }: StagePage): ReactElement {
  return (
    <div className="grid-row grid-head" role="row" aria-rowindex={1}>
      <div className="grid-number" role="columnheader" aria-label="Row of the source">
        #
      </div>
      <div role="columnheader">Kind</div>
      {fields.map(({ name, type }, at) => (
        <div
          key={at}
          role="columnheader"
          title={`${name}: ${printType(type)}`}
          data-column={at}
          data-changed={changed.includes(name) || undefined}
        >
          {changed.includes(name) && <Sparkles role="img" aria-label="Changed:" />}
          <span>{name}</span>
          <small>{type.kind}</small>
        </div>
      ))}
      <div className="grid-ack" role="columnheader">
        Last ack
      </div>
    </div>
  );
}

function Cells({ line, fields }: { line: StageLine; fields: readonly Field[] }): ReactNode {
  if (line.flaw)
    return (
      <div className="stage-failure" role="gridcell" title={line.flaw.message}>
        <Status tone="bad">{line.flaw.message}</Status>
      </div>
    );
  return [line.kind, ...line.cells].map((cell, at) => {
    const type = fields[at - 1]?.type;
    const text = shownText(cell, type);
    return (
      <div
        key={at}
        className="grid-cell mono"
        role="gridcell"
        title={text}
        data-column={at - 1}
        data-numeric={isNumeric(type) || undefined}
      >
        {text ? <span>{text}</span> : !line.dropped && <i>{cell.value === null ? 'null' : 'empty'}</i>}
      </div>
    );
  });
}

/** A column is as wide as its heading and its values in view need, within limits. */
function trackOf({ name, type }: Field, at: number, lines: readonly StageLine[]): string {
  const lengths = lines.map(({ cells }) => (cells[at] ? shownText(cells[at], type).length : 0));
  return `${Math.min(320, 20 + 7.5 * Math.max(name.length + type.kind.length + 2, ...lengths))}px`;
}

/** The rows that the selected transform gives, and those that were dropped up to there. */
export function StageRows(): ReactElement {
  const { source, sink, index, sinkRow, stage } = useSelection();
  const isOneLine = useChoice(({ row }) => row !== undefined);
  const [total, setTotal] = useState(0);
  const view = useVirtualRows(total);
  const page = useStagePage(view.first, Math.max(view.count, 1) + 1);
  if (page && page.total !== total) setTotal(page.total);
  const { reveal } = view;
  const selectedLine = page?.selectedLine;
  useEffect(() => {
    if (selectedLine !== undefined) reveal(selectedLine);
  }, [reveal, selectedLine, stage]);

  const isSelected = (line: StageLine): boolean =>
    line.index === index && (!isOneLine || line.sinkRow === undefined || line.sinkRow === sinkRow?.row);
  const select = (line: StageLine | undefined): void => {
    if (sink && line?.sinkRow !== undefined) selectSinkRow({ sink: sink.name, row: line.sinkRow }, 'other');
    else if (source && line) selectSourceRow({ source: source.name, index: line.index }, 'other');
  };
  const step = (event: KeyboardEvent): void => {
    const by = keySteps[event.key];
    if (!by || !page) return;
    event.preventDefault();
    const at = (by > 0 ? page.lines.findLastIndex(isSelected) : page.lines.findIndex(isSelected)) + by;
    select(page.lines[at]);
    reveal(page.first + at);
  };
  const selected = page?.lines.find(isSelected);
  const tracks = page?.fields.map((field, at) => trackOf(field, at, page.lines)) ?? [];
  const style = {
    '--columns': `${32 + 7 * figure(source?.rowCount ?? 0).length}px 104px ${tracks.join(' ')} minmax(120px, 1fr)`,
    '--row-height': `${rowHeight}px`,
  };
  return (
    <>
      <StageStrip />
      <div
        className="virtual-rows grid stage-rows"
        role="grid"
        aria-label="Rows of the stage"
        aria-rowcount={total + 1}
        aria-readonly
        tabIndex={0}
        ref={view.attach}
        style={style as CSSProperties}
        onKeyDown={step}
      >
        {page && <Head {...page} />}
        <div className="grid-body" role="rowgroup" style={{ height: view.bodyHeight }}>
          {page?.lines.map((line, at) => (
            <div
              key={page.first + at}
              className="grid-row"
              role="row"
              aria-rowindex={page.first + at + 2}
              aria-selected={isSelected(line)}
              title={line.dropped}
              data-dropped={line.dropped && true}
              style={{ top: view.topOf(page.first + at) }}
              onClick={() => select(line)}
            >
              <div className="grid-number" role="rowheader" data-selected={isSelected(line) || undefined}>
                {figure(line.index + 1)}
              </div>
              <Cells line={line} fields={page.fields} />
              {line.dropped ? (
                <div className="grid-ack" role="gridcell">
                  dropped
                </div>
              ) : (
                <LastAck row={line} />
              )}
            </div>
          ))}
        </div>
      </div>
      <div className="grid-note" role="group" aria-label="About the row">
        <span aria-live="polite">
          {selected?.dropped ??
            selected?.flaw?.message ??
            'The transform makes these rows, so they are read-only. # is the row of the source.'}
        </span>
        <span />
      </div>
    </>
  );
}
