import { Group } from '@mantine/core';
import type { Hold } from '../../../src/circulation/holds/hold.ts';
import type { Loan } from '../../../src/circulation/loans/loan.ts';
import { type ListPage, useRead } from '../api/reads.ts';
import { may, useSession } from '../api/session.ts';
import { COMMON } from '../language/common.ts';
import { useFormat } from '../language/format.ts';
import { useWords } from '../language/words.ts';
import { Action } from '../parts/action.tsx';
import { Tag } from '../parts/tag.tsx';
import { NotesButton } from './notes.tsx';
import { WORDS } from './words.ts';

/** The most that the server gives at once, and far more than one person holds. */
const ALL = 1000;

/** The reader's open loans or holds. Staff must name themselves, or they would get everyone's. */
export function useOwn<Item>(path: '/loans' | '/holds') {
  const { me } = useSession();
  return useRead<ListPage<Item>>(me ? path : null, {
    status: 'open',
    memberId: me?.id,
    limit: ALL,
  });
}

export function useMayServeSelf() {
  const session = useSession();
  return session.library.selfService || may(session, 'staff');
}

export function LoanActions({ loan }: { loan: Loan }) {
  const t = useWords(WORDS);
  const { renewedUntil } = useWords(COMMON);
  const { dayWithWeekday } = useFormat();
  return (
    <Group gap="xs" grow>
      {useMayServeSelf() && (
        <Action
          px="xs"
          variant="light"
          request={['POST', `/loans/${loan.id}/return`]}
          done={t.returned}
        >
          {t.takeBack}
        </Action>
      )}
      <Action<Loan>
        px="xs"
        variant="default"
        request={['POST', `/loans/${loan.id}/renew`]}
        done={({ dueOn }) => renewedUntil(dayWithWeekday(dueOn))}
      >
        {t.renew}
      </Action>
      <NotesButton loan={loan} />
    </Group>
  );
}

export function HoldTag({ hold: { expiresOn, position } }: { hold: Hold }) {
  const t = useWords(WORDS);
  const { dayWithWeekday } = useFormat();
  if (position) return <Tag tone="info">{t.inQueue(position)}</Tag>;
  return expiresOn && <Tag tone="good">{t.readyUntil(dayWithWeekday(expiresOn))}</Tag>;
}

export function CancelHold({ hold }: { hold: Hold }) {
  const t = useWords(WORDS);
  return (
    <Action variant="default" request={['DELETE', `/holds/${hold.id}`]} done={t.holdCancelled}>
      {t.cancelHold}
    </Action>
  );
}
