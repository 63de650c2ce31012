import { Text } from '@mantine/core';
import type { Book } from '../../../../shared/api/books.ts';
import { patch } from '../../api/calls.ts';
import { TitlePicker } from '../../components/books/title-picker.tsx';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';

export function MoveCopy({ book, onClose }: { book: Book; onClose: () => void }) {
  const moveTo = (titleId: number) => (
    <Action
      size="xs"
      flex="none"
      disabled={titleId === book.titleId}
      request={patch(`/books/${book.id}`, { titleId })}
      done={t('book-details:moved')}
      onDone={onClose}
    >
      {t('book-details:moveHere')}
    </Action>
  );
  return (
    <>
      <Text c="dimmed">{t('book-details:moveHint')}</Text>
      <TitlePicker button={moveTo} />
    </>
  );
}
