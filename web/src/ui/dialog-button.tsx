import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ActionLook } from './action.tsx';
import { Dialog } from './dialog.tsx';

export interface DialogButtonProps extends Omit<ActionLook, 'children'> {
  label: string;
  /** The dialog's, where the button's label will not do. */
  title?: string;
  isWide?: boolean;
}

interface Props extends DialogButtonProps {
  children: (close: () => void) => ReactNode;
}

export function DialogButton({ label, title = label, isWide, children, ...look }: Props) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button variant="default" {...look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} isWide={isWide} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
