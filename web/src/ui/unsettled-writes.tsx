import { CloseButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { forget, lookUp, type Unsettled, unsettled } from '../api/unsettled.ts';
import { t } from '../i18n/messages.ts';
import { Notice } from './notice.tsx';
import { raise } from './toasts.tsx';
import classes from './ui.module.css';

const LOOK_UP_MS = 3000;
const TONES = { unknown: 'bad', done: 'good', notDone: 'warn' } as const;

function News({ write, state }: { write: Unsettled; state: keyof typeof TONES }) {
  const { key, label, user } = write;
  const [isHidden, setHidden] = useState(false);
  useQuery({
    queryKey: ['outcome', key],
    queryFn: () => lookUp(write),
    enabled: state === 'unknown' && user !== undefined,
    refetchInterval: LOOK_UP_MS,
  });
  if (isHidden) return null;
  // Without an outcome the key must stay, so the notice is only hidden.
  const close = () => (state === 'unknown' ? setHidden(true) : forget(key));
  return (
    <Notice
      tone={TONES[state]}
      action={<CloseButton aria-label={t('common:closeNotice')} onClick={close} />}
    >
      <strong>{label}</strong> {t(`common:unsettled.${state}`)}
    </Notice>
  );
}

/** Tells of each write whose answer was lost, and of what became of it once that is known. */
export function UnsettledWrites() {
  const writes = unsettled.useValue();
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (writes.length > 0) raise(layer.current);
  }, [writes]);
  return (
    <div className="screen-only">
      <div ref={layer} popover="manual" className={classes.unsettled} aria-live="polite">
        {writes.map(
          (write) =>
            write.state !== 'sending' && (
              <News key={write.key + write.state} write={write} state={write.state} />
            ),
        )}
      </div>
    </div>
  );
}
