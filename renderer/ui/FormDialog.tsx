import { useId, type ReactElement, type ReactNode } from 'react';
import { Form } from 'react-aria-components';
import { Button } from './Button';
import { Dialog } from './Dialog';

interface Props {
  readonly title: string;
  readonly submit: string;
  /** Not called while a field with native validation has an error. The dialog closes afterwards. */
  readonly onSubmit: () => void;
  readonly onClose: () => void;
  readonly width?: number;
  readonly children: ReactNode;
}

export function FormDialog({ title, submit, onSubmit, onClose, width, children }: Props): ReactElement {
  const id = useId();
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
