import { useId, useState, type FormEvent, type ReactElement } from 'react';
import type { PlainEntry, PlainValue } from '../../shared/hocon/write/plain';
import type { Option } from '../../shared/options/option';
import { plainData } from '../../shared/edit/stream-declaration';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Checkbox } from '../ui/Checkbox';
import { Dialog } from '../ui/Dialog';
import { Select } from '../ui/Select';
import { TextField } from '../ui/TextField';
import { declareStream, setDeclared, showDialog, showSandbox } from './sandbox-actions';
import { faultsOf, formOf, labels, settings, subjectsOf, valueOf, type Form } from './stream-form';

interface SettingProps {
  readonly option: Option;
  readonly value: string;
  readonly error?: string;
  readonly onChange: (value: string) => void;
}

function Setting({
  option: { name, type, values, default: usual },
  value,
  error,
  onChange,
}: SettingProps): ReactElement {
  const label = labels[name] ?? name;
  if (type === 'boolean') {
    return (
      <Checkbox isSelected={value === 'true'} onChange={(isOn) => onChange(isOn ? 'true' : '')}>
        {label}
      </Checkbox>
    );
  }
  if (!values) {
    const placeholder = usual === '-1' || usual === '0' ? 'No limit' : usual;
    return <TextField {...{ label, value, error, onChange, placeholder }} />;
  }
  return (
    <div className="field">
      <label aria-hidden>{label}</label>
      <Select
        label={label}
        choices={values.map((id) => ({ id, label: id }))}
        value={value || usual}
        onChange={onChange}
      />
    </div>
  );
}

/** Only the keys that changed are written, so the stream's comments and other keys stay. */
function writeChanges(name: string, before: Form, form: Form): Promise<boolean> {
  const subjects = subjectsOf(form);
  const values: [key: string, value: PlainValue | undefined][] = [
    ['subjects', subjects.length > 0 ? plainData(subjects) : undefined],
    ...settings.map((option): [string, PlainValue | undefined] => [option.name, valueOf(option, form)]),
  ];
  const changed = values.filter(([key]) => form[key] !== before[key]);
  return setDeclared(...changed.map(([key, value]) => [[name, key], value] as const));
}

function writeNew(name: string, form: Form): Promise<boolean> {
  const entries = settings.flatMap((option): PlainEntry[] => {
    const value = valueOf(option, form);
    return value === undefined ? [] : [[option.name, value]];
  });
  return declareStream(name, subjectsOf(form), entries);
}

/** Makes a stream of the sandbox, or with `edited` changes one. */
export function StreamDialog({ edited }: { edited?: string }): ReactElement {
  const declared = useMainState(({ job }) => job?.outline?.bench.streams) ?? [];
  const [before] = useState(() => formOf(declared.find(({ name }) => name === edited)));
  const [form, setForm] = useState(before);
  const [wasTried, setTried] = useState(false);
  const id = useId();
  const others = declared.filter(({ name }) => name !== edited);
  const faults = faultsOf(form, others, edited === undefined);
  const field = (key: string): Omit<SettingProps, 'option'> => ({
    value: form[key] ?? '',
    error: wasTried ? faults[key] : undefined,
    onChange: (value) => setForm({ ...form, [key]: value }),
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    setTried(true);
    if (Object.values(faults).some(Boolean)) return;
    const { name = '' } = form;
    void (edited === undefined ? writeNew(name, form) : writeChanges(name, before, form)).then(
      async (isWritten) => {
        if (!isWritten) return;
        showDialog();
        await showSandbox(name);
      },
    );
  };
  const buttons = (
    <>
      <Button onPress={() => showDialog()}>Cancel</Button>
      <Button look="primary" type="submit" form={id}>
        {edited === undefined ? 'Create' : 'Apply'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={edited === undefined ? 'New sandbox stream' : `Edit ${edited}`}
      width={520}
      onClose={() => showDialog()}
      buttons={buttons}
    >
      <p className="soft">It is written into the job’s bench.sandbox, and exists on the sandbox only.</p>
      <form id={id} className="stream-form" onSubmit={submit}>
        <TextField
          label="Name"
          autoFocus={edited === undefined}
          isDisabled={edited !== undefined}
          {...field('name')}
        />
        <TextField label="Subjects" placeholder="orders.> returns.*" mono {...field('subjects')} />
        {settings.map((option) => (
          <Setting key={option.name} option={option} {...field(option.name)} />
        ))}
      </form>
    </Dialog>
  );
}
