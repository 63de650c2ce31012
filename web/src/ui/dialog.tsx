import { CloseButton, Group, Stack, Title } from '@mantine/core';
import {
  createContext,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useId,
  useRef,
} from 'react';
import { t } from '../i18n/messages.ts';
import classes from './dialog.module.css';

export const DialogTitle = createContext<string | undefined>(undefined);

interface Props {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. `data-autofocus` marks where to start. */
export function Dialog({ title, onClose, isWide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const find = (selector: string) => dialog.current?.querySelector<HTMLElement>(selector);
    dialog.current?.showModal();
    (find('[data-autofocus]') ?? find('input, textarea, select'))?.focus();
    return () => opener?.focus();
  }, []);

  // Closed by the browser, it gives the focus back without a caret, and typing then goes nowhere.
  function close(event: SyntheticEvent) {
    if (event.target !== dialog.current) return;
    event.preventDefault();
    onClose();
  }

  return (
    <dialog
      ref={dialog}
      className={classes.dialog}
      data-wide={isWide || undefined}
      aria-labelledby={titleId}
      onCancel={close}
      onClose={close}
    >
      <Stack>
        <Group justify="space-between" wrap="nowrap" align="start">
          <Title order={2} size="h3" id={titleId}>
            {title}
          </Title>
          <CloseButton aria-label={t('common:close')} onClick={onClose} />
        </Group>
        <DialogTitle value={title}>{children}</DialogTitle>
      </Stack>
    </dialog>
  );
}
