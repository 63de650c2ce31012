import { IconBooks, IconPlus, IconSearchOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { ButtonLink, SecondaryLink } from '../../ui/links.tsx';
import { frameOf } from '../../ui/tabs.tsx';

const Tabs = frameOf('books:books', {
  '/titles': 'books:titles',
  '/titles/copies': 'books:copies',
  '/titles/duplicates': 'books:duplicates',
});

/** The heading and tabs that the three lists share. */
export function BooksFrame({ children }: { children: ReactNode }) {
  const add = (
    <ButtonLink to="/titles/new" leftSection={<IconPlus size={18} aria-hidden />}>
      {t('books:addBooks')}
    </ButtonLink>
  );
  return <Tabs actions={add}>{children}</Tabs>;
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
