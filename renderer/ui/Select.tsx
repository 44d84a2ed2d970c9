import './popover.css';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  ListBox,
  ListBoxItem,
  Popover,
  Select as AriaSelect,
  SelectValue,
  Text,
} from 'react-aria-components';
import { Button } from './Button';

export interface Choice<Id extends string = string> {
  readonly id: Id;
  readonly label: string;
  readonly detail?: string;
}

interface Props<Id extends string> {
  readonly label: string;
  readonly choices: readonly Choice<Id>[];
  readonly value: Id | undefined;
  readonly onChange: (id: Id) => void;
  readonly isDisabled?: boolean;
  readonly onOpen?: () => void;
}

export function Select<Id extends string>({
  label,
  choices,
  value,
  onChange,
  isDisabled,
  onOpen,
}: Props<Id>): ReactElement {
  return (
    <AriaSelect
      className="select"
      aria-label={label}
      value={value ?? null}
      onChange={(id) => onChange(id as Id)}
      isDisabled={isDisabled}
      onOpenChange={(isOpen) => isOpen && onOpen?.()}
    >
      <Button>
        <SelectValue className="clipped">
          {choices.find(({ id }) => id === value)?.label ?? label}
        </SelectValue>
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover" offset={4}>
        <ListBox className="choices" items={choices}>
          {({ label: text, detail }) => (
            <ListBoxItem className="choice" textValue={text}>
              <Check aria-hidden className="choice-tick" />
              <Text slot="label">{text}</Text>
              {detail && <Text slot="description">{detail}</Text>}
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
