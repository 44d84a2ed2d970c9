import { useState, type ComponentProps, type ReactElement } from 'react';
import { failureOf } from '../../shared/run/failure';
import { TextField } from './TextField';
import { useUncommitted } from './typing';

type Looks = 'label' | 'aria-label' | 'placeholder' | 'description' | 'isDisabled';

interface Props extends Pick<ComponentProps<typeof TextField>, Looks> {
  readonly value: string;
  /** The text stays in the field until this resolves. If it rejects, the text stays with the reason. */
  readonly onCommit: (text: string) => void | Promise<void>;
  /** Why a text cannot be taken, where that is known while it is typed. */
  readonly faultOf?: (text: string) => string | undefined;
}

interface Typing {
  readonly text: string;
  /** Enter and then leaving the field commit only once. */
  readonly committing?: Promise<boolean>;
  readonly refusal?: string;
}

/** A field whose text counts once Enter is pressed or the focus leaves. Escape takes the typing back. */
export function CommitField({ value, onCommit, faultOf, ...looks }: Props): ReactElement {
  const [typing, setTyping] = useState<Typing>();
  const fault = !typing || typing.text === value ? undefined : faultOf?.(typing.text);
  const write = async (text: string): Promise<boolean> => {
    const settle = (next?: Typing): void =>
      setTyping((now) => (now?.committing && now.text === text ? next : now));
    try {
      await (async () => (text === value ? undefined : onCommit(text)))();
      settle();
      return true;
    } catch (error) {
      settle({ text, refusal: failureOf(error).message });
      return false;
    }
  };
  const commit = (): boolean | Promise<boolean> => {
    if (!typing || fault !== undefined) return !typing;
    if (typing.committing) return typing.committing;
    const committing = write(typing.text);
    setTyping({ text: typing.text, committing });
    return committing;
  };
  useUncommitted(typing !== undefined, commit);

  return (
    <TextField
      mono
      {...looks}
      value={typing?.text ?? value}
      error={fault ?? typing?.refusal}
      validationBehavior="native"
      // Undo then goes to the job's text.
      data-committed={!typing || typing.committing !== undefined || undefined}
      onChange={(text) => setTyping({ text })}
      onBlur={() => void commit()}
      onKeyDown={(event) => {
        if (!typing || (event.key !== 'Enter' && event.key !== 'Escape')) return event.continuePropagation();
        event.preventDefault();
        if (event.key === 'Enter') void commit();
        else setTyping(undefined);
      }}
    />
  );
}
