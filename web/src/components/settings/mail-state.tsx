import { Group, Text } from '@mantine/core';
import type { MailStatus } from '../../../../shared/api/mail.ts';
import { get, post } from '../../api/calls.ts';
import { type Shape, useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/notice.tsx';

type Status = Shape<typeof MailStatus>;

const BUSY_POLL_MS = 2000;
const IDLE_POLL_MS = 20_000;

export const useMailStatus = () =>
  useRead(get('/mail/status'), {
    pollMs: (status) => (status?.waiting && !status.paused ? BUSY_POLL_MS : IDLE_POLL_MS),
  }).data;

/** Whether mail is going out, when it next will, and the way to send it now. */
export function MailState({ status }: { status: Status }) {
  const { instant } = useFormat();
  const isAdmin = may(useSession(), 'admin');
  const { paused, waiting, nextTryAt, nextNoticesAt } = status;
  if (!status.isSetUp) return <Notice tone="info">{t('notice-pages:scheduleHint')}</Notice>;
  const sentences = [
    paused && t(`notice-pages:paused.${paused.reason}`),
    waiting > 0 && t('notice-pages:waiting', { count: waiting }),
    nextTryAt && t('notice-pages:nextTry', { time: instant(nextTryAt) }),
    !paused && nextNoticesAt && t('notice-pages:nextNotices', { time: instant(nextNoticesAt) }),
  ];
  const actions = (
    <Group gap="xs" justify="end">
      {paused && isAdmin && (
        <TextLink to="/settings/mail" c="inherit" underline="always">
          {t('notice-pages:mailSettings')}
        </TextLink>
      )}
      {paused?.reason !== 'passwordMissing' && (
        <Action
          size="xs"
          variant="default"
          request={post('/mail/send')}
          done={t('notice-pages:sending')}
        >
          {t('notice-pages:sendNow')}
        </Action>
      )}
    </Group>
  );
  return (
    <Notice tone={paused ? 'bad' : 'info'} action={actions}>
      {sentences.filter(Boolean).join(' ') || t('notice-pages:nothingWaits')}
      {paused?.error && (
        <Text size="xs" lang="en" style={{ overflowWrap: 'anywhere' }}>
          {paused.error}
        </Text>
      )}
    </Notice>
  );
}
