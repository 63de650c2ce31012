import { useWindowEvent } from '@mantine/hooks';
import { isDialogOpen } from '../../../ui/scanner/scan-input.tsx';
import { undoLatest } from '../station/undoing.ts';
import classes from './desk.module.css';

/**
 * Presses the button that declares the key in `aria-keyshortcuts`, so a key works exactly when its
 * button is on show. They are function keys, which no barcode holds. F8 alone needs no button,
 * since the scan that it undoes may not be on show yet.
 */
export function useShortcuts() {
  useWindowEvent('keydown', (event) => {
    if (!/^(F[23489]|Escape)$/.test(event.key) || isDialogOpen()) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === 'F8') undoLatest();
    else document.querySelector<HTMLElement>(`[aria-keyshortcuts=${event.key}]`)?.click();
  });
}

export function KeyCap({ name }: { name: string }) {
  return (
    <kbd className={classes.key} aria-hidden>
      {name === 'Escape' ? 'Esc' : name}
    </kbd>
  );
}

/** Props that give a button its key. */
export const shortcut = (name: string) => ({
  'aria-keyshortcuts': name,
  rightSection: <KeyCap name={name} />,
});
