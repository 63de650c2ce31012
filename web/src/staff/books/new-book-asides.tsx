import { Group, Text } from '@mantine/core';
import type { Book } from '../../../../src/catalogue/book.ts';
import type { FoundTitle } from '../../../../src/catalogue/title.ts';
import { type ListPage, useRead } from '../../api/reads.ts';
import { useWords } from '../../language/words.ts';
import { ButtonLink } from '../../parts/links.tsx';
import { Panel } from '../../parts/page.tsx';
import { labelsOf } from '../labels/addresses.ts';
import { AddCopies } from './add-copies.tsx';
import { EditionLine, TitleLine } from './title-line.tsx';
import { ADDING } from './words/adding.ts';
import { LISTS } from './words/lists.ts';

const SHOWN_BOOKS = 5;
const SMALL = { size: 'compact-xs', variant: 'light', mt: 4 };

/** Titles like the one being typed, so that a second copy does not become a second title. */
export function AlreadyHere({ sought }: { sought: string }) {
  const t = useWords(ADDING);

  const isSought = sought.length > 1;
  const { data } = useRead<ListPage<FoundTitle>>(
    isSought ? '/titles' : null,
    { q: sought, limit: 3 },
    { keepsPrevious: isSought },
  );
  if (!data?.items.length) return null;
  return (
    <Panel title={t.alreadyHere} hint={t.alreadyHereHint}>
      {data.items.map((title) => (
        <EditionLine key={title.id} title={title} isLink>
          <AddCopies {...SMALL} titleId={title.id} like={title} />
        </EditionLine>
      ))}
    </Panel>
  );
}

export function JustAdded({ books }: { books: Book[] }) {
  const t = useWords(ADDING);
  const { printLabels } = useWords(LISTS);
  return (
    <Panel title={t.justAdded}>
      {books.slice(0, SHOWN_BOOKS).map((book) => (
        <TitleLine key={book.id} book={book} titleId={book.titleId}>
          <Text size="sm" fw={600}>
            {t.hasBarcode(book.barcode)}
          </Text>
          <AddCopies {...SMALL} titleId={book.titleId} like={book} />
        </TitleLine>
      ))}
      <Group gap="xs">
        <ButtonLink to="/desk">{t.lendIt}</ButtonLink>
        <ButtonLink variant="default" to={labelsOf(books.map(({ id }) => id))}>
          {printLabels}
        </ButtonLink>
      </Group>
    </Panel>
  );
}

export function QuickerWays() {
  const t = useWords(ADDING);
  const { importFile } = useWords(LISTS);
  return (
    <Panel title={t.many} hint={t.manyHint}>
      <Group gap="xs">
        <ButtonLink variant="default" to="/titles/new/scan">
          {t.scanIsbns}
        </ButtonLink>
        <ButtonLink variant="default" to="/import">
          {importFile}
        </ButtonLink>
      </Group>
    </Panel>
  );
}
