import { Group, Paper, SimpleGrid, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Duplicates } from '../../../../shared/api/title-search.ts';
import { get } from '../../api/calls.ts';
import { EditionLine } from '../../components/books/title-line.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { useChoice } from '../../ui/filter.tsx';
import { Paged } from '../../ui/paged.tsx';
import { BooksFrame } from './books-frame.tsx';
import { Merge } from './merge.tsx';

function Lookalikes({ titles }: Duplicates) {
  const mostCopiesFirst = titles.toSorted((a, b) => b.copies - a.copies);
  return (
    <Paper p="md">
      <Group align="start">
        <SimpleGrid cols={{ base: 1, md: 2 }} flex="1 1 260px">
          {titles.map((title) => (
            <EditionLine key={title.id} title={title} isLink />
          ))}
        </SimpleGrid>
        <Merge ids={mostCopiesFirst.map(({ id }) => id)} />
      </Group>
    </Paper>
  );
}

export default function DuplicatesPage() {
  const [by, byChoice] = useChoice('by', t('books:compareBy'), {
    title: t('books:sameTitle'),
    isbn: t('books:sameIsbn'),
  });
  return (
    <BooksFrame>
      <Group justify="space-between">
        <Text c="dimmed" flex="1 1 300px">
          {t('books:duplicatesHint')}
        </Text>
        {byChoice}
      </Group>
      <Paged
        list={get('/titles/duplicates', { by })}
        empty={
          <Paper>
            <Empty icon={IconCircleCheck} {...texts('books:noDuplicates')} />
          </Paper>
        }
      >
        {(groups) => groups.map(({ titles }) => <Lookalikes key={titles[0]?.id} titles={titles} />)}
      </Paged>
    </BooksFrame>
  );
}
