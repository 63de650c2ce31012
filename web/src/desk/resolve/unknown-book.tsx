import { Button, Stack, Text } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import { useState } from 'react';
import type { Book } from '../../../../src/catalogue/book.ts';
import type { Title } from '../../../../src/catalogue/title.ts';
import { type ListPage, useRead } from '../../api/reads.ts';
import { dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { Field } from '../../parts/fields.tsx';
import { Form } from '../../parts/form.tsx';
import { TYPING_PAUSE_MS } from '../../parts/search-box.tsx';
import { isPrintedIsbn } from '../../scanner/typed-code.ts';
import { WORDS } from './words.ts';

const MAX_CHOICES = 5;
const CHOICE = { variant: 'default', justify: 'start', fw: 500, className: 'wrapping-button' };

interface Props {
  code: string;
  onAdded: () => void;
  onClose: () => void;
}

function CopyChoice({ title, code, onAdded }: Omit<Props, 'onClose'> & { title: Title }) {
  const t = useWords(WORDS);
  const copies = useRead<ListPage<Book>>('/books', { titleId: title.id }).data?.items ?? [];
  const label = (which: object) => ({ barcode: code, ...which });
  return (
    <Stack gap="xs">
      <Text fw={600}>{titleOf(title)}</Text>
      <Text c="dimmed">{t.whichCopy}</Text>
      {copies
        .filter(({ status }) => status === 'available')
        .map(({ id, barcode, callNumber }) => (
          <Action
            {...CHOICE}
            key={id}
            request={['POST', '/desk/labels', label({ bookId: id })]}
            onDone={onAdded}
          >
            {dotted(t.relabel(barcode), callNumber)}
          </Action>
        ))}
      <Action request={['POST', '/desk/labels', label({ titleId: title.id })]} onDone={onAdded}>
        {t.anotherCopy}
      </Action>
    </Stack>
  );
}

/** Catalogues a book while its borrower waits, or gives a listed copy the label that it wears. */
export function UnknownBook({ code, onAdded, onClose }: Props) {
  const t = useWords(WORDS);
  const [typed, setTyped] = useDebouncedState('', TYPING_PAUSE_MS);
  const [chosen, choose] = useState<Title>();
  const isLabel = !isPrintedIsbn(code);
  const found = useRead<ListPage<Title>>(
    typed && isLabel ? '/titles' : null,
    { q: typed, limit: MAX_CHOICES },
    { keepsPrevious: true },
  );

  return (
    <Dialog title={t.unknownBook(code)} onClose={onClose}>
      {chosen ? (
        <CopyChoice title={chosen} code={code} onAdded={onAdded} />
      ) : (
        <Form
          request={({ text }) => [
            'POST',
            '/books',
            { title: text('title'), author: text('author'), [isLabel ? 'barcode' : 'isbn']: code },
          ]}
          onDone={onAdded}
          onCancel={onClose}
          submit={t.addAndLend}
        >
          <Field
            name="title"
            label={t.bookTitle}
            description={isLabel && t.unknownHint}
            required
            onChange={({ target }) => setTyped(target.value.trim())}
          />
          {found.data?.items.map((title) => (
            <Button {...CHOICE} key={title.id} onClick={() => choose(title)}>
              {dotted(titleOf(title), title.author)}
            </Button>
          ))}
          <Field name="author" label={t.author} />
        </Form>
      )}
    </Dialog>
  );
}
