import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TONE_ICONS } from '../notice.tsx';
import type { Tone } from '../tag.tsx';
import classes from './verdict.module.css';

export interface VerdictText {
  tone: Tone;
  icon?: Icon;
  headline: string;
  /** The book or the person that it is about. */
  subject?: string | undefined;
  details?: (string | false | null | undefined)[];
}

/** The result of the latest scan, large enough to read from a step away. */
export function Verdict({
  tone,
  icon,
  headline,
  subject,
  details = [],
  children,
}: VerdictText & { children?: ReactNode }) {
  const Emblem = icon ?? TONE_ICONS[tone];
  return (
    <div className={classes.verdict} data-tone={tone}>
      <Emblem size={56} stroke={1.6} aria-hidden />
      <div>
        <div role="status">
          <p className={classes.headline}>{headline}</p>
          {subject && <p className={classes.subject}>{subject}</p>}
          {details.map((line) => line && <p key={line}>{line}</p>)}
        </div>
        <div className={classes.actions}>{children}</div>
      </div>
    </div>
  );
}
