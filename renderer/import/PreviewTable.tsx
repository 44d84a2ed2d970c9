import type { ReactElement } from 'react';
import { cellText, isNumeric, writtenText } from '../../shared/grid/cell-text';
import type { Field } from '../../shared/schema/data-type';
import { parseType, printType } from '../../shared/schema/type-text';
import type { ImportPreview } from '../../shared/view/import';
import { Select } from '../ui/Select';
import { Status } from '../ui/status';

const mostColumns = 100;

const commonTypes = [
  ...['string', 'boolean', 'int', 'bigint', 'double', 'decimal(38,10)', 'date', 'time', 'timestamp', 'bytes'],
  ...['map<string,string>', 'array<string>'],
].map((text) => printType(parseType(text)));

interface Props {
  readonly preview: ImportPreview;
  /** Those that the user has set. */
  readonly types: readonly Field[];
  readonly onTypes: (types: readonly Field[]) => void;
}

export function PreviewTable({ preview: { fields, layout, rows }, types, onTypes }: Props): ReactElement {
  const shown = fields.slice(0, mostColumns);
  const hasKinds = Boolean(layout.settings.kindColumn);
  const heading = ({ name, type }: Field, at: number): ReactElement => {
    const current = printType(type);
    const retype = (text: string): void => {
      if (text !== current)
        onTypes([...types.filter((other) => other.name !== name), { name, type: parseType(text) }]);
    };
    return (
      <th key={name} scope="col" data-numeric={isNumeric(type) || undefined}>
        <div className="clipped">{name}</div>
        {layout.isInferred ? (
          <Select
            label={`Type of ${name}`}
            choices={[...new Set([current, ...commonTypes])].map((id) => ({ id, label: id }))}
            value={current}
            onChange={retype}
          />
        ) : (
          <div className="import-type clipped">
            {layout.columns[at] === null ? <Status tone="caution">Not in the file</Status> : current}
          </div>
        )}
      </th>
    );
  };
  return (
    <div className="import-preview" role="region" aria-label="Preview" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col" className="import-number">
              #
            </th>
            {hasKinds && <th scope="col">Kind</th>}
            {shown.map(heading)}
          </tr>
        </thead>
        <tbody className="mono">
          {rows.map(({ kind, cells, flaw, raw }, index) => (
            <tr key={index}>
              <td className="import-number">{index + 1}</td>
              {flaw && cells.length < fields.length ? (
                <td
                  className="import-flaw"
                  title={`Not readable ${flaw.message}`}
                  colSpan={shown.length + Number(hasKinds)}
                >
                  <Status tone="bad">Not read</Status> <span className="mono">{raw}</span>
                </td>
              ) : (
                <>
                  {hasKinds && <td>{cellText(kind.value, undefined)}</td>}
                  {shown.map(({ name, type }, at) => {
                    const value = cells[at]?.value ?? null;
                    return (
                      <td
                        key={name}
                        data-numeric={isNumeric(type) || undefined}
                        data-null={value === null || undefined}
                        title={cells[at]?.flaw?.message}
                      >
                        {cells[at]?.flaw ? (
                          <Status tone="bad">{writtenText(value).slice(0, 200)}</Status>
                        ) : value === null ? (
                          'null'
                        ) : (
                          cellText(value, type).slice(0, 200)
                        )}
                      </td>
                    );
                  })}
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
