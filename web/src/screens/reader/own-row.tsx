import type { ReactNode } from 'react';
import type { Call } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { Slot } from './outcome.tsx';
import classes from './reader.module.css';

interface Props {
  tag: ReactNode;
  /** Undo has a corner of its own, where no other button ever stands. */
  undo: { request: Call<unknown>; done: string } | false;
  /** Two lines. An empty one keeps its room. */
  note?: string | undefined;
  /** The buttons, or what came of them. */
  children: ReactNode;
}

/** The state and the buttons of a loan or a hold. Its height is the same whatever becomes of that. */
export function OwnRow({ tag, undo, note, children }: Props) {
  return (
    <div className={classes.own}>
      <div className={classes.standing}>
        {tag}
        {undo && (
          <Action size="xs" h={36} ml="auto" variant="default" {...undo}>
            {t('reader:undo')}
          </Action>
        )}
      </div>
      {note !== undefined && <p className={classes.note}>{note}</p>}
      <Slot>{children}</Slot>
    </div>
  );
}
