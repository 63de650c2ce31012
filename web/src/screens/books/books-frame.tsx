import { IconBooks, IconPlus, IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { bookField } from '../../components/books/book-fields.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { asChoices } from '../../ui/choices.ts';
import { Empty } from '../../ui/empty.tsx';
import { Filter } from '../../ui/filter.tsx';
import { ButtonLink, SecondaryLink } from '../../ui/links.tsx';
import { TabbedPage } from '../../ui/tabs.tsx';

/** The heading and tabs that the three lists share. */
export function BooksFrame({ children }: { children: ReactNode }) {
  const add = (
    <ButtonLink to="/titles/new" leftSection={<IconPlus size={18} aria-hidden />}>
      {t('books:addBooks')}
    </ButtonLink>
  );
  return (
    <TabbedPage
      title={t('books:books')}
      actions={add}
      tabs={[
        ['/titles', t('books:titles')],
        ['/titles/copies', t('books:copies')],
        ['/titles/duplicates', t('books:duplicates')],
      ]}
    >
      {children}
    </TabbedPage>
  );
}

export function ShelfFilters() {
  const { locations, types } = useValuesInUse();
  return (
    <>
      <Filter
        {...bookField('location')}
        anyLabel={t('books:anyLocation')}
        options={asChoices(locations)}
      />
      <Filter {...bookField('type')} anyLabel={t('books:anyType')} options={asChoices(types)} />
    </>
  );
}

export function NoBooks({ filters }: { filters: object }) {
  const [path] = useLocation();
  if (Object.values(filters).some(Boolean)) {
    return (
      <Empty icon={IconSearchOff} title={t('books:noMatch')} hint={t('books:noMatchHint')}>
        <SecondaryLink to={path}>{t('books:clearFilters')}</SecondaryLink>
      </Empty>
    );
  }
  return (
    <Empty icon={IconBooks} {...texts('books:noBooks')}>
      <ButtonLink to="/import">{t('books:importFile')}</ButtonLink>
      <SecondaryLink to="/titles/new">{t('books:addBook')}</SecondaryLink>
    </Empty>
  );
}
