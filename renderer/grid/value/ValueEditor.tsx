import { Plus, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import {
  cellText,
  entriesOf,
  isNested,
  itemsOf,
  memberOf,
  valueOfText,
} from '../../../shared/grid/cell-text';
import { textRefusal } from '../../../shared/grid/refusal';
import type { PlainEntry, PlainValue } from '../../../shared/hocon/write/plain';
import type { DataType } from '../../../shared/schema/data-type';
import { printType } from '../../../shared/schema/type-text';
import { Button } from '../../ui/Button';
import { Checkbox } from '../../ui/Checkbox';
import { TextField } from '../../ui/TextField';
import { BytesEditor } from './BytesEditor';
import type { EditorProps } from './editor-props';

type PropsFor<Kind> = EditorProps<Extract<DataType, { kind: Kind }>>;

/** What a value becomes when it stops being null. */
function emptyOf({ kind }: DataType): PlainValue {
  if (kind === 'array') return { kind: 'list', items: [] };
  return kind === 'map' || kind === 'row' ? { kind: 'object', entries: [] } : '';
}

function TextEditor({
  label,
  type,
  value,
  onChange,
  autoFocus,
  lines,
}: EditorProps & { lines?: number }): ReactElement {
  const [text, setText] = useState(() => cellText(value, type));
  return (
    <TextField
      mono
      aria-label={label}
      lines={type.kind === 'string' ? (lines ?? (text.includes('\n') ? 2 : undefined)) : undefined}
      autoFocus={autoFocus}
      placeholder={value === null ? 'null' : 'empty'}
      value={text}
      error={value === null ? undefined : textRefusal(text, type)}
      onChange={(typed) => {
        setText(typed);
        onChange(valueOfText(typed, type));
      }}
    />
  );
}

interface MembersProps<Member> {
  readonly label: string;
  readonly noun: 'Pair' | 'Item';
  readonly members: readonly Member[];
  readonly blank: Member;
  readonly onChange: (members: readonly Member[]) => void;
  readonly autoFocus?: boolean;
  readonly children: (member: Member, at: number, autoFocus: boolean) => ReactNode;
}

function Members<Member>({
  label,
  noun,
  members,
  blank,
  onChange,
  autoFocus,
  children,
}: MembersProps<Member>): ReactElement {
  // The editors hold their own text, so they start afresh when a removal shifts their places.
  const [{ removals, focused }, setState] = useState({ removals: 0, focused: autoFocus ? 0 : undefined });
  const add = (): void => {
    setState({ removals, focused: members.length });
    onChange([...members, blank]);
  };
  const remove = (at: number): void => {
    setState({ removals: removals + 1, focused: at });
    onChange(members.toSpliced(at, 1));
  };
  return (
    <div key={removals} className="value-members" role="group" aria-label={label}>
      {members.map((member, at) => (
        <div key={at} className="value-member">
          {children(member, at, at === focused)}
          <Button look="quiet" icon={X} hint={`Remove ${noun} ${at + 1}`} onPress={() => remove(at)} />
        </div>
      ))}
      <Button look="quiet" icon={Plus} autoFocus={focused === members.length} onPress={add}>
        Add {noun}
      </Button>
    </div>
  );
}

function MapEditor({ label, type, value, onChange, autoFocus }: PropsFor<'map'>): ReactElement {
  const entries = entriesOf(value) ?? [];
  const change = (next: readonly PlainEntry[]): void => onChange({ kind: 'object', entries: next });
  const blank: PlainEntry = ['', type.value.kind === 'string' ? '' : null];
  return (
    <Members
      label={label}
      noun="Pair"
      members={entries}
      blank={blank}
      onChange={change}
      autoFocus={autoFocus}
    >
      {([key, inner], at, isFocused) => {
        const isRepeated = entries.findIndex(([other]) => other === key) < at;
        return (
          <>
            <TextField
              mono
              aria-label={`${label} key ${at + 1}`}
              placeholder="key"
              autoFocus={isFocused}
              value={key}
              // A second pair would replace the first, so this error alone holds the dialog open.
              validationBehavior={isRepeated ? 'native' : 'aria'}
              error={isRepeated ? 'Another pair has this key.' : key ? textRefusal(key, type.key) : undefined}
              onChange={(typed) => change(entries.with(at, [typed, inner]))}
            />
            <ValueEditor
              label={`${label} value ${at + 1}`}
              type={type.value}
              value={inner}
              onChange={(next) => change(entries.with(at, [key, next]))}
            />
          </>
        );
      }}
    </Members>
  );
}

function ArrayEditor({ label, type, value, onChange, autoFocus }: PropsFor<'array'>): ReactElement {
  const items = itemsOf(value) ?? [];
  const change = (next: readonly PlainValue[]): void => onChange({ kind: 'list', items: next });
  const blank = type.element.kind === 'string' ? '' : null;
  return (
    <Members label={label} noun="Item" members={items} blank={blank} onChange={change} autoFocus={autoFocus}>
      {(item, at, isFocused) => (
        <ValueEditor
          label={`${label} item ${at + 1}`}
          type={type.element}
          value={item}
          autoFocus={isFocused}
          onChange={(next) => change(items.with(at, next))}
        />
      )}
    </Members>
  );
}

/** The row keeps the form that it is written in, and any surplus values. */
function RowEditor({ label, type: { fields }, value, onChange, autoFocus }: PropsFor<'row'>): ReactElement {
  const change = (name: string, at: number, next: PlainValue): void => {
    const items = itemsOf(value);
    if (items) {
      const length = Math.max(items.length, fields.length);
      return onChange({
        kind: 'list',
        items: Array.from({ length }, (_, place) => items[place] ?? null).with(at, next),
      });
    }
    const entries = new Map(entriesOf(value));
    for (const field of fields)
      entries.set(field.name, field.name === name ? next : (entries.get(field.name) ?? null));
    onChange({ kind: 'object', entries: [...entries] });
  };
  return (
    <div className="value-members" role="group" aria-label={label}>
      {fields.map(({ name, type }, at) => (
        <div key={name} className="value-member">
          <span className="value-name clipped" title={`${name}: ${printType(type)}`}>
            {name}
          </span>
          <ValueEditor
            label={`${label}.${name}`}
            type={type}
            value={memberOf(value, name, at)}
            autoFocus={autoFocus && at === 0}
            onChange={(next) => change(name, at, next)}
          />
        </div>
      ))}
    </div>
  );
}

function hasShapeOf(value: PlainValue, { kind }: DataType): boolean {
  return (
    value === null || Boolean((kind !== 'array' && entriesOf(value)) || (kind !== 'map' && itemsOf(value)))
  );
}

function TypedEditor(props: EditorProps & { lines?: number }): ReactElement {
  const { type, value } = props;
  // Text that was typed where a list or an object belongs stays text, so that it can be corrected.
  const [isText] = useState(isNested(type) && !hasShapeOf(value, type));
  if (isText) return <TextEditor {...props} />;
  if (type.kind === 'map') return <MapEditor {...props} type={type} />;
  if (type.kind === 'array') return <ArrayEditor {...props} type={type} />;
  if (type.kind === 'row') return <RowEditor {...props} type={type} />;
  return type.kind === 'bytes' ? <BytesEditor {...props} /> : <TextEditor {...props} />;
}

/** An editor for a value of any type, with a tick for null. `caption` heads the outermost one. */
export function ValueEditor({ caption, ...props }: EditorProps & { caption?: string }): ReactElement {
  const { label, type, value, onChange } = props;
  const [{ ticks, kept }, setTicked] = useState({ ticks: 0, kept: emptyOf(type) });
  const setNull = (isNull: boolean): void => {
    setTicked({ ticks: ticks + 1, kept: isNull ? value : kept });
    onChange(isNull ? null : kept);
  };
  return (
    <div className="value" data-outermost={caption !== undefined || undefined}>
      <TypedEditor
        key={ticks}
        {...props}
        autoFocus={props.autoFocus && ticks === 0}
        lines={caption ? 6 : undefined}
      />
      {caption && <span className="value-type mono soft clipped">{caption}</span>}
      <Checkbox label={`${label} is null`} isSelected={value === null} onChange={setNull}>
        null
      </Checkbox>
    </div>
  );
}
