import type { ReactElement } from 'react';
import { printType } from '../../../shared/schema/type-text';
import { counted } from '../../../shared/text/figures';
import { Count } from '../../ui/status';
import { StageStrip } from './StageStrip';
import { useStagePage } from './use-stage-page';

/** The columns that the selected transform gives. They follow from its options, so they cannot be changed here. */
export function StageSchema(): ReactElement {
  const { fields = [], changed = [], removed = [] } = useStagePage(0, 0) ?? {};
  return (
    <>
      <StageStrip />
      <ul className="scrolls stage-schema" aria-label="Columns" tabIndex={0}>
        {fields.map(({ name, type }, at) => (
          <li key={at}>
            <strong className="clipped">{name}</strong>
            <span className="mono soft clipped">{printType(type)}</span>
            {changed.includes(name) && <Count tone="info">changed</Count>}
          </li>
        ))}
      </ul>
      <div className="grid-note">
        <span className="clipped">{removed.length > 0 && `Left out: ${removed.join(', ')}.`}</span>
        <span>{counted(fields.length, 'column')}</span>
      </div>
    </>
  );
}
