import type { ComponentProps } from 'react';
import { useLocation } from 'wouter';
import { Action } from './action.tsx';

interface Props extends Pick<ComponentProps<typeof Action>, 'request' | 'done'> {
  label: string;
  /** What will be lost. */
  warning: string;
  /** Where to go once the page's subject is gone. */
  exit: string;
}

/** Deletes what the page is about, after asking. */
export function DeleteButton({ label, warning, exit, ...write }: Props) {
  const [, navigate] = useLocation();
  return (
    <Action
      {...write}
      variant="subtle"
      color="red"
      confirm={{ title: label, text: warning }}
      onDone={() => navigate(exit, { replace: true })}
    >
      {label}
    </Action>
  );
}
