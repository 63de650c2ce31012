import { Button, CloseButton, Group } from '@mantine/core';
import { explain } from '../../i18n/errors.ts';
import { labelled, t } from '../../i18n/messages.ts';
import { Notice } from '../../ui/notice.tsx';
import { writes } from '../../ui/second-taps.ts';
import { scanOutbox, useUnsentScans } from './outbox.ts';

/** How many scans wait for the server, and each that failed until someone closes it. */
export function UnsentScans({ subject }: { subject: string }) {
  const { waiting, failed } = useUnsentScans(subject);
  const retry = (send: () => unknown) => (
    <Button size="xs" variant="default" {...writes(send)}>
      {t('common:tryAgain')}
    </Button>
  );
  return (
    <>
      {waiting.some(({ error }) => error) && (
        <Notice tone="warn" action={retry(async () => (await scanOutbox()).flush())}>
          {t('scanning:waiting', { count: waiting.length })}
        </Notice>
      )}
      {failed.map(({ id, key, meta: { code }, error }) => (
        <Notice
          key={id}
          tone="bad"
          action={
            <Group component="span" gap={4} wrap="nowrap">
              {error?.reason !== 'refused' && retry(async () => (await scanOutbox()).resend(id))}
              <CloseButton
                aria-label={labelled(t('common:close'), code)}
                {...writes(async () => (await scanOutbox()).discard(id))}
              />
            </Group>
          }
        >
          <strong>{code}</strong> {explain({ ...error, key })}
        </Notice>
      ))}
    </>
  );
}
