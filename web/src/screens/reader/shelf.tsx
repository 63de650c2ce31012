import { Group, Paper, Stack, Text, Title } from '@mantine/core';
import { IconBookmarks } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { DueTag } from '../../components/loans/due-tag.tsx';
import { NotesButton } from '../../components/loans/notes.tsx';
import { Obstacles } from '../../components/loans/obstacles.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Paged } from '../../ui/paged.tsx';
import { BookCard, BookList } from './book-card.tsx';
import { CancelHold, HoldTag, LoanActions, useOwn } from './own.tsx';

const HISTORY_PAGE_SIZE = 12;

function Row({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap="sm">
      <Title order={2} size="h4">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

function OpenLoans({ loans }: { loans: Loan[] }) {
  if (loans.length === 0) {
    return (
      <Paper p={0}>
        <Empty icon={IconBookmarks} title={t('reader:noLoans')} hint={t('reader:noLoansHint')}>
          <ButtonLink to="/catalogue">{t('reader:findABook')}</ButtonLink>
        </Empty>
      </Paper>
    );
  }
  return (
    <BookList>
      {loans.map((loan) => (
        <BookCard key={loan.id} titleId={loan.titleId} book={loan} state={<DueTag loan={loan} />}>
          <LoanActions loan={loan} />
        </BookCard>
      ))}
    </BookList>
  );
}

function PastLoan({ loan }: { loan: Loan }) {
  const { dayOf } = useFormat();
  const state = (
    <Group gap="sm">
      <Text size="sm" c="dimmed">
        {dayOf(loan.returnedAt ?? loan.loanedAt)}
      </Text>
      <NotesButton loan={loan} size="compact-sm" />
    </Group>
  );
  return <BookCard titleId={loan.titleId} book={loan} state={state} />;
}

export default function Shelf() {
  const memberId = useSession().me?.id as number;
  const { loans, holds } = useOwn();
  const standing = useRead(get(`/members/${memberId}/standing`)).data;
  return (
    <Page title={t('reader:myBooks')}>
      {standing && <Obstacles standing={standing} />}
      <Row title={t('reader:onLoan')}>
        <Loaded read={loans}>{({ items }) => <OpenLoans loans={items} />}</Loaded>
      </Row>
      {holds.length > 0 && (
        <Row title={t('reader:holds')}>
          <BookList>
            {holds.map((hold) => (
              <BookCard
                key={hold.id}
                titleId={hold.titleId}
                book={hold}
                state={<HoldTag hold={hold} />}
              >
                <CancelHold hold={hold} />
              </BookCard>
            ))}
          </BookList>
        </Row>
      )}
      <Row title={t('reader:history')}>
        <Paged
          list={get('/loans', { status: 'returned', memberId, limit: HISTORY_PAGE_SIZE })}
          empty={<Text c="dimmed">{t('reader:noHistory')}</Text>}
        >
          {(past) => (
            <BookList>
              {past.map((loan) => (
                <PastLoan key={loan.id} loan={loan} />
              ))}
            </BookList>
          )}
        </Paged>
      </Row>
    </Page>
  );
}
