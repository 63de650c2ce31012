import type { Book } from '../../../../shared/api/books.ts';
import { post } from '../../api/calls.ts';
import {
  CopiesFields,
  PlaceFields,
  readCopies,
  readPlace,
} from '../../components/books/book-fields.tsx';
import { t } from '../../i18n/messages.ts';
import type { ActionLook } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { toast } from '../../ui/toasts.tsx';

interface Props extends ActionLook {
  titleId: number;
  /** A copy beside which the new ones will probably stand. */
  like: Partial<Pick<Book, 'callNumber' | 'location' | 'type'>> | undefined;
}

export function AddCopies({ titleId, like, ...look }: Props) {
  return (
    <DialogButton {...look} label={t('book-details:addCopies')} isWide>
      {(close) => (
        <Form
          request={(fields) =>
            post(`/titles/${titleId}/books`, { ...readCopies(fields), ...readPlace(fields) })
          }
          submit={t('book-details:addCopies')}
          onCancel={close}
          onDone={({ items }) => {
            toast(t('book-details:copiesAdded', { count: items.length }));
            close();
          }}
        >
          <CopiesFields />
          <PlaceFields values={like} />
        </Form>
      )}
    </DialogButton>
  );
}
