import { Group } from '@mantine/core';
import type { Hold } from '../../../../shared/api/holds.ts';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get, post, remove } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { may, useSession } from '../../api/session.ts';
import { NotesButton } from '../../components/loans/notes.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { Tag } from '../../ui/tag.tsx';

/** The most that the server gives at once, and far more than one person holds. */
const ALL = 1000;

/** The reader's open loans and holds. Staff must name themselves, or they would get everyone's. */
export function useOwn() {
  const { me } = useSession();
  const query = { status: 'open', memberId: me?.id, limit: ALL } as const;
  const loans = useRead(me ? get('/loans', query) : null);
  const holds = useRead(me ? get('/holds', query) : null).data?.items ?? [];
  return { loans, holds };
}

export function useMayServeSelf() {
  const session = useSession();
  return session.library.selfService || may(session, 'staff');
}

export function LoanActions({ loan }: { loan: Loan }) {
  const { dayWithWeekday } = useFormat();
  return (
    <Group gap="xs" grow>
      {useMayServeSelf() && (
        <Action
          px="xs"
          variant="light"
          request={post(`/loans/${loan.id}/return`)}
          done={t('reader:returned')}
        >
          {t('reader:takeBack')}
        </Action>
      )}
      <Action
        px="xs"
        variant="default"
        request={post(`/loans/${loan.id}/renew`)}
        done={({ dueOn }) => t('common:renewedUntil', { day: dayWithWeekday(dueOn) })}
      >
        {t('reader:renew')}
      </Action>
      <NotesButton loan={loan} />
    </Group>
  );
}

export function HoldTag({ hold: { expiresOn, position } }: { hold: Hold }) {
  const { dayWithWeekday } = useFormat();
  if (position === 1) return <Tag tone="info">{t('reader:nextInQueue')}</Tag>;
  if (position) return <Tag tone="info">{t('reader:inQueue', { position })}</Tag>;
  return (
    expiresOn && <Tag tone="good">{t('reader:readyUntil', { day: dayWithWeekday(expiresOn) })}</Tag>
  );
}

export function CancelHold({ hold }: { hold: Hold }) {
  return (
    <Action
      variant="default"
      request={remove(`/holds/${hold.id}`)}
      done={t('reader:holdCancelled')}
    >
      {t('reader:cancelHold')}
    </Action>
  );
}
