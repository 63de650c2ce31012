import { IconBooks, IconPlus, IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { t } from '../../i18n/messages.ts';
import { asChoices } from '../../ui/choices.ts';
import { Empty } from '../../ui/empty.tsx';
import { Filter } from '../../ui/filter.tsx';
import { ButtonLink } from '../../ui/links.tsx';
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
        name="location"
        label={t('book-fields:location')}
        anyLabel={t('books:anyLocation')}
        options={asChoices(locations)}
      />
      <Filter
        name="type"
        label={t('book-fields:type')}
        anyLabel={t('books:anyType')}
        options={asChoices(types)}
      />
    </>
  );
}

export function NoBooks({ filters }: { filters: object }) {
  const [path] = useLocation();
  if (Object.values(filters).some(Boolean)) {
    return (
      <Empty icon={IconSearchOff} title={t('books:noMatch')} hint={t('books:noMatchHint')}>
        <ButtonLink variant="default" to={path}>
          {t('books:clearFilters')}
        </ButtonLink>
      </Empty>
    );
  }
  return (
    <Empty icon={IconBooks} title={t('books:noBooks')} hint={t('books:noBooksHint')}>
      <ButtonLink to="/import">{t('books:importFile')}</ButtonLink>
      <ButtonLink variant="default" to="/titles/new">
        {t('books:addBook')}
      </ButtonLink>
    </Empty>
  );
}
