import type { ReactNode } from 'react';
import classes from './ui.module.css';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

export function Tag({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}
