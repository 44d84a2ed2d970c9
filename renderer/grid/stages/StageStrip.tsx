import { ChevronRight } from 'lucide-react';
import { type ReactNode, Fragment } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { counted, figure } from '../../../shared/text/figures';
import { readsSource } from '../../../shared/view/row-numbers';
import { useMainState } from '../../ipc/state';
import { useSelection, useChoice } from '../../job/selection';
import { Select } from '../../ui/Select';
import './stages.css';

/** The source and each transform on the selected row's way, with their row counts. A job without transforms has none. */
export function StageStrip(): ReactNode {
  const { source, sink, input, stage = -1 } = useSelection();
  const sinks = useMainState(({ job }) => job?.outline?.sinks) ?? [];
  if (!source || !sink) return undefined;
  const readers = sinks.filter((each) => readsSource(each, source.name));
  if (!readers.some(({ inputs }) => inputs.some(({ stages }) => stages.length > 0))) return undefined;
  const stages = [source, ...(sink.inputs[input]?.stages ?? [])];
  return (
    <div className="bar stage-strip">
      <ToggleButtonGroup
        aria-label="Stages"
        disallowEmptySelection
        selectedKeys={[String(stage)]}
        onSelectionChange={([id]) => useChoice.setState({ stage: id === '-1' ? undefined : Number(id) })}
      >
        {stages.map(({ name, rowCount }, at) => (
          <Fragment key={at}>
            {at > 0 && <ChevronRight aria-hidden />}
            <ToggleButton
              id={String(at - 1)}
              aria-label={`${name}, ${rowCount === undefined ? 'counting' : counted(rowCount, 'row')}`}
            >
              <span className="clipped">{name}</span>
              <span className="figures">{rowCount === undefined ? '…' : figure(rowCount)}</span>
            </ToggleButton>
          </Fragment>
        ))}
      </ToggleButtonGroup>
      {readers.length > 1 && (
        <Select
          label="Sink"
          choices={readers.map(({ name }) => ({ id: name, label: name }))}
          value={sink.name}
          onChange={(name) => useChoice.setState({ sink: name, row: undefined })}
        />
      )}
    </div>
  );
}
