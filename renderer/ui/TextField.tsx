import './field.css';
import type { ReactElement } from 'react';
import {
  FieldError,
  Input,
  Label,
  Text,
  TextField as AriaTextField,
  type TextFieldProps,
} from 'react-aria-components';

interface Props extends Omit<TextFieldProps, 'children' | 'className'> {
  /** Leave it out, and give `aria-label`, where the place of the field says what it is. */
  readonly label?: string;
  readonly placeholder?: string;
  readonly description?: string;
  readonly error?: string;
  readonly mono?: boolean;
}

export function TextField({ label, placeholder, description, error, mono, ...rest }: Props): ReactElement {
  return (
    <AriaTextField className="field" isInvalid={error !== undefined} validationBehavior="aria" {...rest}>
      {label && <Label>{label}</Label>}
      <Input className={mono ? 'input mono' : 'input'} placeholder={placeholder} />
      {description && error === undefined && <Text slot="description">{description}</Text>}
      <FieldError>{error}</FieldError>
    </AriaTextField>
  );
}
