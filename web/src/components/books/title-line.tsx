import { Group, Text } from '@mantine/core';
import type { PropsWithChildren, ReactNode } from 'react';
import type { Title } from '../../../../shared/api/titles.ts';
import { t } from '../../i18n/messages.ts';
import { dotted, titleOf } from '../../i18n/names.ts';
import { TextLink } from '../../ui/links.tsx';
import { Cover } from './cover.tsx';

interface Props {
  book: { title: string; volume: string | null; author: string | null; coverId?: number | null };
  /** The title that it links to. */
  titleId?: number | null;
  children?: ReactNode;
}

/** A cover with title and author beside it, and any further lines. */
export function TitleLine({ book, titleId, children }: Props) {
  return (
    <Group wrap="nowrap" gap="sm" align={children ? 'start' : 'center'} miw={200} maw={520}>
      <Cover title={book.title} coverId={book.coverId} width={34} />
      <div style={{ minWidth: 0, overflowWrap: 'anywhere' }}>
        <Text fw={600} lh={1.35} lineClamp={2}>
          {titleId ? (
            <TextLink to={`/titles/${titleId}`} fw={600}>
              {titleOf(book)}
            </TextLink>
          ) : (
            titleOf(book)
          )}
        </Text>
        <Text size="sm" c="dimmed" lineClamp={1}>
          {book.author}
        </Text>
        {children}
      </div>
    </Group>
  );
}

/** What tells two records of a book apart. */
export const editionOf = ({ publisher, year, isbn, copies }: Title) =>
  dotted(publisher, year, isbn, t('books:copyCount', { count: copies }));

type EditionProps = PropsWithChildren<{ title: Title; isLink?: boolean }>;

export function EditionLine({ title, isLink, children }: EditionProps) {
  return (
    <TitleLine book={title} titleId={isLink ? title.id : null}>
      <Text size="sm">{editionOf(title)}</Text>
      {children}
    </TitleLine>
  );
}
