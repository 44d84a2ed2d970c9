import './type-editor.css';
import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { columnNameFault, unusedName } from '../../shared/edit/column-names';
import type { DataType, Field } from '../../shared/schema/data-type';
import { arrayElements } from '../../shared/schema/type-text';
import { Button } from '../ui/Button';
import { CommitField } from '../ui/CommitField';
import { Select } from '../ui/Select';

type Kind = DataType['kind'];

const meanings: Readonly<Record<Kind, string>> = {
  string: 'Text. Can be the subject or the id',
  bytes: 'Raw bytes. Can be the payload',
  map: 'Pairs of keys and values. Of strings, it can be the headers',
  boolean: 'True or false',
  int: 'Whole number, 32 bits',
  bigint: 'Whole number, 64 bits',
  smallint: 'Whole number, 16 bits',
  tinyint: 'Whole number, 8 bits',
  decimal: 'Exact number, such as a price',
  double: 'Floating point, 64 bits',
  float: 'Floating point, 32 bits',
  date: 'Such as 2031-05-09',
  time: 'Such as 08:30:00',
  timestamp: 'Date and time, without a zone',
  array: 'List of values of one type',
  row: 'Named fields, each with its type',
  null: 'Always null',
};

const allKinds = Object.keys(meanings) as Kind[];
const keyKinds = allKinds.filter((kind) => !['map', 'array', 'row', 'null'].includes(kind));
const string: DataType = { kind: 'string' };

function typeOfKind(kind: Kind): DataType {
  if (kind === 'decimal') return { kind, precision: 10, scale: 2 };
  if (kind === 'array') return { kind, element: string };
  if (kind === 'map') return { kind, key: string, value: string };
  return kind === 'row' ? { kind, fields: [{ name: 'field', type: string }] } : { kind };
}

interface Props {
  /** The accessible name, on which those of the type's parts are built. */
  readonly label: string;
  /** Undefined when the text names no type that SeaTunnel knows. */
  readonly type: DataType | undefined;
  readonly onChange: (type: DataType) => void;
  readonly isDisabled?: boolean;
  readonly kinds?: readonly Kind[];
}

function RowFields({
  label,
  fields,
  onChange,
  isDisabled,
}: Omit<Props, 'type'> & { fields: readonly Field[] }): ReactElement {
  const names = fields.map(({ name }) => name);
  const change = (next: readonly Field[]): void => onChange({ kind: 'row', fields: next });
  return (
    <div className="type-fields">
      {fields.map(({ name, type }, at) => (
        <div key={at}>
          <CommitField
            aria-label={`Name of field ${at + 1} in ${label}`}
            value={name}
            isDisabled={isDisabled}
            faultOf={(typed) => columnNameFault(typed, names)?.message}
            onCommit={(typed) => change(fields.with(at, { name: typed, type }))}
          />
          <TypeEditor
            label={`${label}.${name}`}
            type={type}
            isDisabled={isDisabled}
            onChange={(next) => change(fields.with(at, { name, type: next }))}
          />
          <Button
            look="quiet"
            icon={X}
            hint={`Remove ${name}`}
            isDisabled={isDisabled || fields.length === 1}
            onPress={() => change(fields.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        icon={Plus}
        isDisabled={isDisabled}
        onPress={() => change([...fields, { name: unusedName('field', names), type: string }])}
      >
        Add Field
      </Button>
    </div>
  );
}

export function TypeEditor({ kinds = allKinds, ...props }: Props): ReactElement {
  const { label, type, onChange, isDisabled } = props;
  const part = (
    name: string,
    inner: DataType,
    change: Props['onChange'],
    allowed?: readonly Kind[],
  ): ReactElement => (
    <TypeEditor
      label={`${label} ${name}`}
      type={inner}
      onChange={change}
      isDisabled={isDisabled}
      kinds={allowed}
    />
  );
  const digits = (name: string, value: number, change: (value: number) => void): ReactElement => (
    <CommitField
      aria-label={`${label} ${name}`}
      value={String(value)}
      isDisabled={isDisabled}
      faultOf={(typed) => (/^\d{1,3}$/.test(typed) ? undefined : '0 to 999')}
      onCommit={(typed) => change(Number(typed))}
    />
  );
  return (
    <div className="type-editor">
      <Select
        label={label}
        choices={allKinds
          .filter((kind) => kinds.includes(kind) || kind === type?.kind)
          .map((id) => ({ id, label: id, detail: meanings[id] }))}
        value={type?.kind}
        isDisabled={isDisabled}
        onChange={(kind) => kind !== type?.kind && onChange(typeOfKind(kind))}
      />
      {type?.kind === 'decimal' && (
        <>
          {digits('precision', type.precision, (precision) => onChange({ ...type, precision }))}
          <span>digits,</span>
          {digits('scale', type.scale, (scale) => onChange({ ...type, scale }))}
          <span>decimals</span>
        </>
      )}
      {type?.kind === 'array' && (
        <>
          <span>of</span>
          {part('items', type.element, (element) => onChange({ ...type, element }), arrayElements)}
        </>
      )}
      {type?.kind === 'map' && (
        <>
          {part('keys', type.key, (key) => onChange({ ...type, key }), keyKinds)}
          <span>to</span>
          {part('values', type.value, (value) => onChange({ ...type, value }))}
        </>
      )}
      {type?.kind === 'row' && <RowFields {...props} fields={type.fields} />}
    </div>
  );
}
