import type { ComponentProps, ReactElement } from 'react';
import { TextField } from './TextField';
import { useCommittedText, type CommittedTextProps } from './use-committed-text';

type Looks = 'label' | 'aria-label' | 'placeholder' | 'description' | 'isDisabled';

type Props = CommittedTextProps & Pick<ComponentProps<typeof TextField>, Looks>;

/** A field whose text counts once Enter is pressed or the focus leaves. Escape takes the typing back. */
export function CommitField({ value, onCommit, faultOf, ...looks }: Props): ReactElement {
  const field = useCommittedText({ value, onCommit, faultOf });
  return (
    <TextField
      mono
      {...looks}
      value={field.text}
      error={field.error}
      validationBehavior="native"
      data-committed={field.committed}
      onChange={field.type}
      onBlur={() => void field.commit()}
      onKeyDown={(event) => {
        if (!field.isTyping || (event.key !== 'Enter' && event.key !== 'Escape'))
          return event.continuePropagation();
        event.preventDefault();
        if (event.key === 'Enter') void field.commit();
        else field.takeBack();
      }}
    />
  );
}
