import { Group, Text } from '@mantine/core';
import type { Book } from '../../../../shared/api/books.ts';
import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { labelsOf } from '../../components/books/label-links.ts';
import { EditionLine, TitleLine } from '../../components/books/title-line.tsx';
import { t } from '../../i18n/messages.ts';
import { ButtonLink, SecondaryLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/page.tsx';
import { AddCopies } from './add-copies.tsx';

const SHOWN_BOOKS = 5;
const SMALL = { size: 'compact-xs', variant: 'light', mt: 4 };

/** Titles like the one being typed, so that a second copy does not become a second title. */
export function AlreadyHere({ sought }: { sought: string }) {
  const isSought = sought.length > 1;
  const { data } = useRead(isSought ? get('/titles', { q: sought, limit: 3 }) : null, {
    keepsPrevious: isSought,
  });
  if (!data?.items.length) return null;
  return (
    <Panel title={t('add-books:alreadyHere')} hint={t('add-books:alreadyHereHint')}>
      {data.items.map((title) => (
        <EditionLine key={title.id} title={title} isLink>
          <AddCopies {...SMALL} titleId={title.id} like={title} />
        </EditionLine>
      ))}
    </Panel>
  );
}

export function JustAdded({ books }: { books: Book[] }) {
  return (
    <Panel title={t('add-books:justAdded')}>
      {books.slice(0, SHOWN_BOOKS).map((book) => (
        <TitleLine key={book.id} book={book} titleId={book.titleId}>
          <Text size="sm" fw={600}>
            {t('add-books:hasBarcode', { barcode: book.barcode })}
          </Text>
          <AddCopies {...SMALL} titleId={book.titleId} like={book} />
        </TitleLine>
      ))}
      <Group gap="xs">
        <ButtonLink to="/desk">{t('add-books:lendIt')}</ButtonLink>
        <SecondaryLink to={labelsOf(books.map(({ id }) => id))}>
          {t('books:printLabels')}
        </SecondaryLink>
      </Group>
    </Panel>
  );
}

export function QuickerWays() {
  return (
    <Panel title={t('add-books:many')} hint={t('add-books:manyHint')}>
      <Group gap="xs">
        <SecondaryLink to="/titles/new/scan">{t('add-books:scanIsbns')}</SecondaryLink>
        <SecondaryLink to="/import">{t('books:importFile')}</SecondaryLink>
      </Group>
    </Panel>
  );
}
