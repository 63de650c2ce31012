import { IconBooks, IconPlus, IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { useWords } from '../../language/words.ts';
import { asChoices } from '../../parts/choices.ts';
import { Empty } from '../../parts/empty.tsx';
import { Filter } from '../../parts/filter.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { TabbedPage } from '../../parts/tabs.tsx';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

/** The heading and tabs that the three lists share. */
export function BooksFrame({ children }: { children: ReactNode }) {
  const t = useWords(LISTS);
  const add = (
    <ButtonLink to="/titles/new" leftSection={<IconPlus size={18} aria-hidden />}>
      {t.addBooks}
    </ButtonLink>
  );
  return (
    <TabbedPage
      title={t.books}
      actions={add}
      tabs={[
        ['/titles', t.titles],
        ['/titles/copies', t.copies],
        ['/titles/duplicates', t.duplicates],
      ]}
    >
      {children}
    </TabbedPage>
  );
}

export function ShelfFilters() {
  const t = useWords(LISTS);
  const names = useWords(BOOK_FIELDS);
  const { locations, types } = useValuesInUse();
  return (
    <>
      <Filter
        name="location"
        label={names.location}
        anyLabel={t.anyLocation}
        options={asChoices(locations)}
      />
      <Filter name="type" label={names.type} anyLabel={t.anyType} options={asChoices(types)} />
    </>
  );
}

export function NoBooks({ filters }: { filters: object }) {
  const t = useWords(LISTS);
  const [path] = useLocation();
  if (Object.values(filters).some(Boolean)) {
    return (
      <Empty icon={IconSearchOff} title={t.noMatch} hint={t.noMatchHint}>
        <ButtonLink variant="default" to={path}>
          {t.clearFilters}
        </ButtonLink>
      </Empty>
    );
  }
  return (
    <Empty icon={IconBooks} title={t.noBooks} hint={t.noBooksHint}>
      <ButtonLink to="/import">{t.importFile}</ButtonLink>
      <ButtonLink variant="default" to="/titles/new">
        {t.addBook}
      </ButtonLink>
    </Empty>
  );
}
