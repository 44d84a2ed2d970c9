import { useState, type ReactElement } from 'react';
import type { FixtureSettings } from '../../shared/job/fixture';
import type { ImportPreview } from '../../shared/view/import';
import { Button } from '../ui/Button';
import { Select } from '../ui/Select';
import { TextField } from '../ui/TextField';
import { controlsFor, type Control } from './controls';

const automatic = 'automatic';

interface ControlProps {
  readonly control: Control;
  readonly given: unknown;
  readonly detected: unknown;
  readonly onChange: (value: unknown) => void;
}

function Setting({
  control: { label, choices, isCount },
  given,
  detected,
  onChange,
}: ControlProps): ReactElement {
  if (!choices) {
    const change = (text: string): void => {
      if (!isCount || /^\d{0,6}$/.test(text))
        onChange(text === '' ? undefined : isCount ? Number(text) : text);
    };
    return (
      <TextField
        label={label}
        value={String(given ?? '')}
        placeholder={String(detected ?? 'None')}
        onChange={change}
      />
    );
  }
  const labelOf = (value: unknown): string =>
    choices.find(([known]) => known === value)?.[1] ?? String(value);
  const isListed = given === undefined || choices.some(([value]) => value === given);
  const all = isListed ? choices : [...choices, [given, labelOf(given)] as const];
  const detectedLabel =
    given === undefined && detected !== undefined
      ? `${labelOf(detected)} (detected)`
      : given === undefined
        ? 'Not set'
        : 'Automatic';
  return (
    <div className="field">
      <span className="import-label" aria-hidden>
        {label}
      </span>
      <Select
        label={label}
        choices={[
          { id: automatic, label: detectedLabel },
          ...all.map(([, text], at) => ({ id: String(at), label: text })),
        ]}
        value={given === undefined ? automatic : String(all.findIndex(([value]) => value === given))}
        onChange={(id) => onChange(all[Number(id)]?.[0])}
      />
    </div>
  );
}

interface Props {
  readonly preview: ImportPreview;
  readonly settings: FixtureSettings;
  readonly onChange: (settings: FixtureSettings) => void;
}

/** A setting that few files need is shown once a finding names it, and then stays. */
export function ImportSettings({ preview, settings, onChange }: Props): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const [touched, setTouched] = useState<readonly string[]>([]);
  const advice = preview.findings.map(({ next }) => next?.replaceAll('_', '').toLowerCase()).join();
  const detected = { fieldsFrom: 'job', ...preview.layout.settings };
  const controls = controlsFor(preview);
  const shown = controls.filter(
    ({ key, isRare }) =>
      showsAll ||
      !isRare ||
      settings[key] !== undefined ||
      touched.includes(key) ||
      advice.includes(`${key.toLowerCase()} to`),
  );
  return (
    <div className="import-settings" role="group" aria-label="Settings">
      {shown.map((control) => (
        <Setting
          key={control.key}
          control={control}
          given={settings[control.key]}
          detected={detected[control.key]}
          onChange={(value) => {
            setTouched([...touched, control.key]);
            onChange({ ...settings, [control.key]: value });
          }}
        />
      ))}
      {shown.length < controls.length && (
        <Button look="link" onPress={() => setShowsAll(true)}>
          More Settings
        </Button>
      )}
    </div>
  );
}
