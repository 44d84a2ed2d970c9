import { useState, type ReactElement } from 'react';
import { TextField } from './TextField';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onCommit: (text: string) => void;
  /** Why a text cannot be taken. It then stays in the field, with the reason. */
  readonly faultOf: (text: string) => string | undefined;
  readonly isDisabled?: boolean;
}

/** A field whose text counts once Enter is pressed or the focus leaves. Escape takes the typing back. */
export function CommitField({ label, value, onCommit, faultOf, isDisabled }: Props): ReactElement {
  const [typed, setTyped] = useState<string>();
  const fault = typed === undefined || typed === value ? undefined : faultOf(typed);
  const commit = (): void => {
    if (typed === undefined || fault !== undefined) return;
    setTyped(undefined);
    if (typed !== value) onCommit(typed);
  };
  return (
    <TextField
      mono
      aria-label={label}
      value={typed ?? value}
      error={fault}
      isDisabled={isDisabled}
      validationBehavior="native"
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={(event) => {
        if (typed === undefined || (event.key !== 'Enter' && event.key !== 'Escape'))
          return event.continuePropagation();
        event.preventDefault();
        if (event.key === 'Enter') commit();
        else setTyped(undefined);
      }}
    />
  );
}
