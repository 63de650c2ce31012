import {
  IconAlertCircle,
  IconAlertTriangle,
  IconCircleCheck,
  IconInfoCircle,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Tone } from './tag.tsx';
import classes from './ui.module.css';

export const TONE_ICONS = {
  good: IconCircleCheck,
  warn: IconAlertTriangle,
  bad: IconAlertCircle,
  info: IconInfoCircle,
  plain: IconInfoCircle,
};

interface Props {
  tone: Tone;
  action?: ReactNode;
  children: ReactNode;
}

/** A sentence in a tinted box. Screen readers speak bad news at once. */
export function Notice({ tone, action, children }: Props) {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon size={20} aria-hidden />
      <div>{children}</div>
      {action}
    </div>
  );
}
