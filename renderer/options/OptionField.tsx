import { useState, type ReactElement } from 'react';
import { failureOf } from '../../shared/run/failure';
import { TextField } from '../ui/TextField';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly description?: string;
  /** Throws or rejects with why the text will not do. */
  readonly onCommit: (text: string) => Promise<unknown>;
}

/** Writes on Enter or when left. Text that is refused stays in the box, with the reason. */
export function OptionField({ label, value, placeholder, description, onCommit }: Props): ReactElement {
  const [draft, setDraft] = useState<{ text: string; over: string; error?: string }>();
  const typed = draft?.over === value ? draft : undefined;
  if (draft && !typed) setDraft(undefined);
  const commit = async (): Promise<void> => {
    if (!typed || typed.text.trim() === value) return;
    try {
      await onCommit(typed.text.trim());
    } catch (error) {
      setDraft({ ...typed, error: failureOf(error).message });
    }
  };
  return (
    <TextField
      mono
      {...{ label, placeholder, description }}
      value={typed?.text ?? value}
      error={typed?.error}
      onChange={(text) => setDraft({ text, over: value })}
      onBlur={() => void commit()}
      onKeyDown={(event) => {
        if (event.key === 'Enter') void commit();
        else if (event.key === 'Escape') setDraft(undefined);
      }}
    />
  );
}
