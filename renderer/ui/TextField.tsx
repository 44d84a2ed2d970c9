import './field.css';
import type { ReactElement } from 'react';
import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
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
  /** Makes it a box of this many lines. */
  readonly lines?: number;
}

export function TextField({
  label,
  placeholder,
  description,
  error,
  mono,
  lines,
  ...rest
}: Props): ReactElement {
  const box = { className: mono ? 'input mono' : 'input', placeholder };
  return (
    <AriaTextField className="field" isInvalid={error !== undefined} validationBehavior="aria" {...rest}>
      {label && <Label>{label}</Label>}
      {lines === undefined ? <Input {...box} /> : <TextArea {...box} rows={lines} spellCheck={false} />}
      {description && error === undefined && <Text slot="description">{description}</Text>}
      <FieldError>{error}</FieldError>
    </AriaTextField>
  );
}
