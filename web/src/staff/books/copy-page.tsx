import { Group } from '@mantine/core';
import { useLocation, useParams } from 'wouter';
import type { Book } from '../../../../src/catalogue/book.ts';
import { useRead } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { dotted, titleOf } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { EditForm } from '../../parts/edit-form.tsx';
import { Facts } from '../../parts/facts.tsx';
import { Field } from '../../parts/fields.tsx';
import { ButtonLink } from '../../parts/links.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { Page, Panel } from '../../parts/page.tsx';
import { labelsOf } from '../labels/addresses.ts';
import { STAFF } from '../words.ts';
import { PlaceFields, readPlace } from './book-fields.tsx';
import { CopyStatus, StateButtons } from './copy-state.tsx';
import { LoanHistory } from './loan-history.tsx';
import { MoveCopy } from './move-copy.tsx';
import { DETAILS } from './words/details.ts';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

function EditCopy({ book }: { book: Book }) {
  const t = useWords(DETAILS);
  const { barcode } = useWords(BOOK_FIELDS);
  return (
    <DialogButton label={useWords(STAFF).edit} title={t.editCopy} isWide>
      {(close) => (
        <EditForm
          path={`/books/${book.id}`}
          stored={book}
          read={(fields) => ({ barcode: fields.code('barcode'), ...readPlace(fields) })}
          onClose={close}
        >
          {(shown) => (
            <>
              <Field name="barcode" label={barcode} defaultValue={shown.barcode} required />
              <PlaceFields values={shown} />
            </>
          )}
        </EditForm>
      )}
    </DialogButton>
  );
}

function Copy({ book }: { book: Book }) {
  const t = useWords(DETAILS);
  const names = useWords(BOOK_FIELDS);
  const { status } = useWords(LISTS);
  const { dayOf } = useFormat();
  const [, navigate] = useLocation();
  const titlePath = `/titles/${book.titleId}`;
  return (
    <Page
      title={t.copy(book.barcode)}
      hint={dotted(titleOf(book), book.author)}
      back={{ to: titlePath, label: t.allCopies }}
      actions={
        <ButtonLink variant="default" to={labelsOf([book.id])}>
          {t.printLabel}
        </ButtonLink>
      }
    >
      <Panel title={t.thisCopy} actions={<EditCopy book={book} />}>
        <Facts
          facts={[
            [status, <CopyStatus key="status" book={book} />],
            [names.callNumber, book.callNumber],
            [names.location, book.location],
            [names.type, book.type],
            [t.added, dayOf(book.createdAt)],
          ]}
        />
        <Group gap="xs">
          <StateButtons book={book} />
        </Group>
      </Panel>
      <LoanHistory bookId={book.id} />
      <Group gap="xs">
        <DialogButton label={t.move} isWide>
          {(close) => <MoveCopy book={book} onClose={close} />}
        </DialogButton>
        <Action
          variant="subtle"
          color="red"
          request={['DELETE', `/books/${book.id}`]}
          confirm={{ title: t.deleteCopy, text: t.deleteCopyText }}
          done={t.deleted}
          onDone={() => navigate(titlePath, { replace: true })}
        >
          {t.deleteCopy}
        </Action>
      </Group>
    </Page>
  );
}

export default function CopyPage() {
  return (
    <Loaded read={useRead<Book>(`/books/${useParams().id}`)}>
      {(book) => <Copy book={book} />}
    </Loaded>
  );
}
