import { useId, type ReactElement, type ReactNode } from 'react';
import { Form } from 'react-aria-components';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { useUncommitted } from './typing';

interface Props {
  readonly title: string;
  readonly submit: string;
  /** Not called while a field with native validation has an error. The dialog closes afterwards. */
  readonly onSubmit: () => void;
  readonly onClose: () => void;
  /** A dialog with changes is submitted when its job is left, as when the window closes. */
  readonly isChanged: boolean;
  readonly width?: number;
  readonly children: ReactNode;
}

export function FormDialog({
  title,
  submit,
  onSubmit,
  onClose,
  isChanged,
  width,
  children,
}: Props): ReactElement {
  const id = useId();
  useUncommitted(isChanged, () => {
    const form = document.getElementById(id) as HTMLFormElement;
    form.requestSubmit();
    return form.checkValidity();
  });
  const buttons = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button look="primary" type="submit" form={id}>
        {submit}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} width={width} buttons={buttons}>
      <Form
        id={id}
        style={{ display: 'contents' }}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
          onClose();
        }}
      >
        {children}
      </Form>
    </Dialog>
  );
}
