import './options.css';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactElement } from 'react';
import { word, type PlainValue } from '../../shared/hocon/write/plain';
import { defaultBench, type Bench } from '../../shared/job/bench';
import { scalarBenchOptions } from '../../shared/job/catalogue/bench';
import type { Option } from '../../shared/options/option';
import { benchField, benchOverride } from '../../shared/job/read/read-bench';
import { useMainState } from '../ipc/state';
import { editShownValue } from '../job/edit-job';
import { CommitField } from '../ui/CommitField';
import { Select } from '../ui/Select';
import { Empty } from '../ui/status';
import { ComputedColumns } from './ComputedColumns';

/** Empty for the default, which the box shows as its placeholder. */
function textOf({ name, type }: Option, bench: Bench): string {
  const value = bench[benchField(name)];
  if (value === defaultBench[benchField(name)]) return '';
  if (type !== 'duration') return String(value);
  return Number(value) % 1000 === 0 ? `${Number(value) / 1000}s` : `${Number(value)}ms`;
}

function plainOf({ type }: Option, text: string): PlainValue {
  if (type === 'integer' || type === 'number') return { kind: 'number', text };
  return type === 'string' ? text : word(text);
}

async function setOption(option: Option, text: string): Promise<void> {
  const isDefault = text === '' || text === option.default;
  if (!isDefault) benchOverride(option.name, text);
  await editShownValue({
    type: 'set-bench',
    path: [option.name],
    value: isDefault ? undefined : plainOf(option, text),
  });
}

function Setting({ option, bench }: { option: Option; bench: Bench }): ReactElement {
  const { name, meaning, values } = option;
  const text = textOf(option, bench);
  if (!values) {
    return (
      <CommitField
        label={name}
        value={text}
        placeholder={option.default ?? 'none'}
        description={meaning}
        onCommit={(typed) => setOption(option, typed.trim())}
      />
    );
  }
  return (
    <div className="field">
      <label>{name}</label>
      <Select
        label={name}
        choices={values.map((id) => ({ id, label: id }))}
        value={text || option.default}
        onChange={(id) => void setOption(option, id)}
      />
      <span slot="description">{meaning}</span>
    </div>
  );
}

/** The job's `bench` block, as a form. */
export function OptionsPanel(): ReactElement {
  const bench = useMainState((state) => (state.job?.parses ? state.job.outline?.bench : undefined));
  if (!bench) {
    return (
      <Empty icon={SlidersHorizontal} title="The text does not parse">
        Correct its errors, and the run options show here.
      </Empty>
    );
  }
  return (
    <div className="scrolls run-options">
      <div className="option-fields">
        {scalarBenchOptions.map((option) => (
          <Setting key={option.name} option={option} bench={bench} />
        ))}
      </div>
      <ComputedColumns columns={bench.columns} />
    </div>
  );
}
