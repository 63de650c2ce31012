import { Text } from '@mantine/core';
import type { Book } from '../../../../src/catalogue/book.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { TitlePicker } from './title-picker.tsx';
import { DETAILS } from './words/details.ts';

export function MoveCopy({ book, onClose }: { book: Book; onClose: () => void }) {
  const t = useWords(DETAILS);
  const moveTo = (titleId: number) => (
    <Action
      size="xs"
      flex="none"
      disabled={titleId === book.titleId}
      request={['PATCH', `/books/${book.id}`, { titleId }]}
      done={t.moved}
      onDone={onClose}
    >
      {t.moveHere}
    </Action>
  );
  return (
    <>
      <Text c="dimmed">{t.moveHint}</Text>
      <TitlePicker button={moveTo} />
    </>
  );
}
