import './field.css';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  readonly isSelected: boolean;
  readonly onChange: (isSelected: boolean) => void;
  readonly isDisabled?: boolean;
  /** The accessible name, where the visible words alone would not tell it from others. */
  readonly label?: string;
  readonly children: ReactNode;
}

export function Checkbox({ isSelected, onChange, isDisabled, label, children }: Props): ReactElement {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        aria-label={label}
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}
