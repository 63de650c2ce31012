import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FoundTitle } from '../../../../shared/api/title-search.ts';
import { get } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { Paged } from '../../ui/paged.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { EditionLine } from './title-line.tsx';

const PAGE_SIZE = 5;

/** Searches the catalogue, and puts a button beside each title that it finds. */
export function TitlePicker({ button }: { button: (titleId: number) => ReactNode }) {
  const [q, setQ] = useState('');
  const row = (title: FoundTitle) => (
    <Group key={title.id} justify="space-between">
      <EditionLine title={title} />
      {button(title.id)}
    </Group>
  );
  return (
    <>
      <SearchBox label={t('books:search')} value={q} onSearch={setQ} />
      {q && (
        <Paged
          list={get('/titles', { q, limit: PAGE_SIZE })}
          empty={<Text c="dimmed">{t('books:noMatch')}</Text>}
        >
          {(titles) => titles.map(row)}
        </Paged>
      )}
    </>
  );
}
