import './dialog.css';
import type { ReactElement, ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';

interface Props {
  readonly title: string;
  readonly onClose: () => void;
  readonly buttons: ReactNode;
  readonly children: ReactNode;
  readonly width?: number;
  readonly role?: 'dialog' | 'alertdialog';
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, buttons, children, width = 440, role }: Props): ReactElement {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen onOpenChange={onClose}>
      <Modal className="dialog-frame" style={{ width }}>
        <AriaDialog className="dialog" role={role}>
          <Heading slot="title">{title}</Heading>
          <div className="dialog-body">{children}</div>
          <div className="dialog-buttons">{buttons}</div>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
