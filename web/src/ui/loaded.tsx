import { Button, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { isRefusal } from '../api/client.ts';
import type { Read } from '../api/reads.ts';
import { explain } from '../i18n/errors.ts';
import { t } from '../i18n/messages.ts';
import { Notice } from './notice.tsx';
import classes from './ui.module.css';

export function Waiting() {
  return (
    <div className={classes.waiting} role="progressbar" aria-label={t('common:loading')}>
      <Loader />
    </div>
  );
}

export function Failure({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const retry = onRetry && !isRefusal(error) && (
    <Button variant="default" size="xs" onClick={() => onRetry()}>
      {t('common:tryAgain')}
    </Button>
  );
  return (
    <Notice tone="bad" action={retry}>
      {explain(error)}
    </Notice>
  );
}

/** A spinner, then the read's data or why there is none. What was read outlasts a lost connection. */
export function Loaded<T>({ read, children }: { read: Read<T>; children: (data: T) => ReactNode }) {
  if (read.data !== undefined && !isRefusal(read.error)) return children(read.data);
  return read.error ? <Failure error={read.error} onRetry={read.reload} /> : <Waiting />;
}
