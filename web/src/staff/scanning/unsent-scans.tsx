import { Button, CloseButton, Group } from '@mantine/core';
import { COMMON } from '../../language/common.ts';
import { useExplain } from '../../language/errors.ts';
import { useWords } from '../../language/words.ts';
import { once } from '../../parts/clicks.ts';
import { Notice } from '../../parts/notice.tsx';
import { scanOutbox, useUnsentScans } from './outbox.ts';
import { WORDS } from './words.ts';

/** How many scans wait for the server, and each that failed until someone closes it. */
export function UnsentScans({ subject }: { subject: string }) {
  const t = useWords(WORDS);
  const { tryAgain, close } = useWords(COMMON);
  const explain = useExplain();
  const { waiting, failed } = useUnsentScans(subject);
  const retry = (send: () => unknown) => (
    <Button size="xs" variant="default" onClick={once(send)}>
      {tryAgain}
    </Button>
  );
  return (
    <>
      {waiting.some(({ error }) => error) && (
        <Notice tone="warn" action={retry(async () => (await scanOutbox()).flush())}>
          {t.waiting(waiting.length)}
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
                aria-label={`${close}: ${code}`}
                onClick={once(async () => (await scanOutbox()).discard(id))}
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
