import { type ReactNode, useState } from 'react';
import { Action, type ActionProps } from '../../ui/action.tsx';
import { Notice } from '../../ui/notice.tsx';
import type { Tone } from '../../ui/tag.tsx';
import classes from './reader.module.css';

/** A row of one height, whether it holds buttons or what came of them. */
export const Slot = ({ children }: { children: ReactNode }) => (
  <div className={classes.slot} aria-live="polite">
    {children}
  </div>
);

/** Stands in a `Slot` where a button was. */
export const Outcome = ({ tone = 'good', children }: { tone?: Tone; children: ReactNode }) => (
  <div className={classes.outcome} data-tone={tone}>
    {children}
  </div>
);

interface Props<Result> extends Omit<ActionProps<Result>, 'done' | 'onDone'> {
  outcome: string | ((result: Result) => string);
}

/** Gives way to its outcome at once, even if the page cannot be read afresh. */
export function OneAction<Result>({ outcome, ...action }: Props<Result>) {
  const [text, setText] = useState<string>();
  if (text) return <Outcome>{text}</Outcome>;
  const onDone = (result: Result) =>
    setText(typeof outcome === 'string' ? outcome : outcome(result));
  return <Action px="xs" {...action} onDone={onDone} />;
}

/** Shows the `news`, if there is any, in the room that its children took up. */
export function Replaced({ news, children }: { news: string | undefined; children: ReactNode }) {
  return (
    <div className={classes.replaced}>
      <div style={{ visibility: news ? 'hidden' : undefined }}>{children}</div>
      {news && (
        <div role="status">
          <Notice tone="good">{news}</Notice>
        </div>
      )}
    </div>
  );
}
