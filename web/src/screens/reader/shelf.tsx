import { Group, Text } from '@mantine/core';
import type { Loan } from '../../../../shared/api/loans.ts';
import { get } from '../../api/calls.ts';
import { useSession } from '../../api/session.ts';
import { LoanEnding } from '../../components/loans/loan-ending.tsx';
import { NotesButton } from '../../components/loans/notes.tsx';
import { t } from '../../i18n/messages.ts';
import { Page } from '../../ui/page.tsx';
import { Paged } from '../../ui/paged.tsx';
import { BookCard, BookList, Section } from './book-card.tsx';
import { OwnBooks } from './own-books.tsx';
import { SteadyShelf } from './steady-shelf.tsx';

const HISTORY_PAGE_SIZE = 12;

function PastLoan({ loan }: { loan: Loan }) {
  const state = (
    <Group gap="sm">
      <Text size="sm" c="dimmed">
        <LoanEnding loan={loan} />
      </Text>
      <NotesButton loan={loan} size="compact-sm" />
    </Group>
  );
  return <BookCard titleId={loan.titleId} book={loan} state={state} />;
}

export default function Shelf() {
  const memberId = useSession().me?.id as number;
  return (
    <Page title={t('reader:myBooks')}>
      <SteadyShelf>{(shelf, layout) => <OwnBooks shelf={shelf} layout={layout} />}</SteadyShelf>
      <Section title={t('reader:history')}>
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
      </Section>
    </Page>
  );
}
