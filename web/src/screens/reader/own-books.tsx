import { Paper, Stack, Text } from '@mantine/core';
import { IconBookmarks } from '@tabler/icons-react';
import type { Shelf } from '../../../../shared/api/shelf.ts';
import { t } from '../../i18n/messages.ts';
import { titleOf } from '../../i18n/names.ts';
import { ActionSubject } from '../../ui/action.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { BookCard, BookList, Section } from './book-card.tsx';
import { Replaced } from './outcome.tsx';
import { OwnHold } from './own-hold.tsx';
import { OwnLoan } from './own-loan.tsx';
import { OwnObstacles } from './own-obstacles.tsx';
import { OwnRow } from './own-row.tsx';
import { isOpenLoan, type Place } from './places.ts';
import classes from './reader.module.css';
import type { Layout } from './steady-shelf.tsx';

/** Keeps the place of a loan or a hold that the library has deleted. */
const Gone = ({ kind }: Pick<Place, 'kind'>) => (
  <li className={classes.card}>
    <Text className={classes.book} c="dimmed">
      {t('reader:gone')}
    </Text>
    <OwnRow tag={null} undo={false} {...(kind === 'hold' && { note: '' })}>
      {null}
    </OwnRow>
  </li>
);

function Card({ shelf: { loans, holds }, place }: { shelf: Shelf; place: Place }) {
  const loan = loans.find(({ id }) => place.kind === 'loan' && id === place.id);
  const hold = holds.find(({ id }) => place.kind === 'hold' && id === place.id);
  const book = loan ?? hold;
  if (!book) return <Gone kind={place.kind} />;
  return (
    <BookCard titleId={book.titleId} book={book}>
      <ActionSubject value={titleOf(book)}>
        {loan && <OwnLoan loan={loan} place={place} />}
        {hold && <OwnHold hold={hold} loans={loans} />}
      </ActionSubject>
    </BookCard>
  );
}

const Cards = ({ shelf, places }: { shelf: Shelf; places: Place[] }) => (
  <div className={classes.steady}>
    <BookList>
      {places.map((place) => (
        <Card key={`${place.kind} ${place.id}`} shelf={shelf} place={place} />
      ))}
    </BookList>
  </div>
);

const NoLoans = ({ hasLateLoan }: { hasLateLoan: boolean }) => (
  <Replaced news={hasLateLoan ? t('reader:newLoanBelow') : undefined}>
    <Paper p={0}>
      <Empty icon={IconBookmarks} title={t('reader:noLoans')} hint={t('reader:noLoansHint')}>
        <ButtonLink to="/catalogue">{t('reader:findABook')}</ButtonLink>
      </Empty>
    </Paper>
  </Replaced>
);

/** The reader's obstacles, loans and holds. Whatever came after their first tap stands last. */
export function OwnBooks({
  shelf,
  layout: { places, standing },
}: {
  shelf: Shelf;
  layout: Layout;
}) {
  const { blockReason, standing: current } = shelf;
  const early = (kind: Place['kind']) =>
    places.filter((place) => place.kind === kind && !place.isLate);
  const [loans, holds, late] = [
    early('loan'),
    early('hold'),
    places.filter(({ isLate }) => isLate),
  ];
  const lateObstacles = current.obstacles.filter((code) => !standing.obstacles.includes(code));
  return (
    <Stack gap="lg">
      {standing.obstacles.map((code) => (
        <Replaced
          key={code}
          news={current.obstacles.includes(code) ? undefined : t('reader:obstacleGone')}
        >
          <OwnObstacles standing={{ ...standing, obstacles: [code] }} blockReason={blockReason} />
        </Replaced>
      ))}
      <Section title={t('reader:onLoan')}>
        {loans.length > 0 ? (
          <Cards shelf={shelf} places={loans} />
        ) : (
          <NoLoans hasLateLoan={shelf.loans.some(isOpenLoan)} />
        )}
      </Section>
      {holds.length > 0 && (
        <Section title={t('reader:holds')}>
          <Cards shelf={shelf} places={holds} />
        </Section>
      )}
      {late.length > 0 && (
        <Section title={t('reader:justAdded')}>
          <Cards shelf={shelf} places={late} />
        </Section>
      )}
      <OwnObstacles standing={{ ...current, obstacles: lateObstacles }} blockReason={blockReason} />
    </Stack>
  );
}
