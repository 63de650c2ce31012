import { Button, Stack, Text } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import { useState } from 'react';
import type { Book } from '../../../../../shared/api/books.ts';
import type { Title } from '../../../../../shared/api/titles.ts';
import { type ListPage, useRead } from '../../../api/reads.ts';
import { t } from '../../../i18n/messages.ts';
import { dotted, titleOf } from '../../../i18n/names.ts';
import { Action } from '../../../ui/action.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Field } from '../../../ui/fields.tsx';
import { Form } from '../../../ui/form.tsx';
import { isPrintedIsbn } from '../../../ui/scanner/typed-code.ts';
import { TYPING_PAUSE_MS } from '../../../ui/search-box.tsx';

const MAX_CHOICES = 5;
const CHOICE = { variant: 'default', justify: 'start', fw: 500, className: 'wrapping-button' };

interface Props {
  code: string;
  onAdded: () => void;
  onClose: () => void;
}

function CopyChoice({ title, code, onAdded }: Omit<Props, 'onClose'> & { title: Title }) {
  const copies = useRead<ListPage<Book>>('/books', { titleId: title.id }).data?.items ?? [];
  const label = (which: object) => ({ barcode: code, ...which });
  return (
    <Stack gap="xs">
      <Text fw={600}>{titleOf(title)}</Text>
      <Text c="dimmed">{t('resolve:whichCopy')}</Text>
      {copies
        .filter(({ status }) => status === 'available')
        .map(({ id, barcode, callNumber }) => (
          <Action
            {...CHOICE}
            key={id}
            request={['POST', '/desk/labels', label({ bookId: id })]}
            onDone={onAdded}
          >
            {dotted(t('resolve:relabel', { barcode }), callNumber)}
          </Action>
        ))}
      <Action request={['POST', '/desk/labels', label({ titleId: title.id })]} onDone={onAdded}>
        {t('resolve:anotherCopy')}
      </Action>
    </Stack>
  );
}

/** Catalogues a book while its borrower waits, or gives a listed copy the label that it wears. */
export function UnknownBook({ code, onAdded, onClose }: Props) {
  const [typed, setTyped] = useDebouncedState('', TYPING_PAUSE_MS);
  const [chosen, choose] = useState<Title>();
  const isLabel = !isPrintedIsbn(code);
  const found = useRead<ListPage<Title>>(
    typed && isLabel ? '/titles' : null,
    { q: typed, limit: MAX_CHOICES },
    { keepsPrevious: true },
  );

  return (
    <Dialog title={t('resolve:unknownBook', { code })} onClose={onClose}>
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
          submit={t('resolve:addAndLend')}
        >
          <Field
            name="title"
            label={t('resolve:bookTitle')}
            description={isLabel && t('resolve:unknownHint')}
            required
            onChange={({ target }) => setTyped(target.value.trim())}
          />
          {found.data?.items.map((title) => (
            <Button {...CHOICE} key={title.id} onClick={() => choose(title)}>
              {dotted(titleOf(title), title.author)}
            </Button>
          ))}
          <Field name="author" label={t('resolve:author')} />
        </Form>
      )}
    </Dialog>
  );
}
