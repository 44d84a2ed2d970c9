import './segmented.css';
import type { ReactElement } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import type { Choice } from './Select';

interface Props<Id extends string> {
  readonly label: string;
  readonly choices: readonly Omit<Choice<Id>, 'detail'>[];
  readonly value: Id;
  readonly onChange: (id: Id) => void;
  readonly isDisabled?: boolean;
}

/** One of a few choices, all in sight. */
export function Segmented<Id extends string>({
  label,
  choices,
  value,
  onChange,
  isDisabled,
}: Props<Id>): ReactElement {
  return (
    <ToggleButtonGroup
      className="segmented"
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([id]) => id !== value && onChange(id as Id)}
      isDisabled={isDisabled}
    >
      {choices.map(({ id, label: text }) => (
        <ToggleButton key={id} id={id}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
