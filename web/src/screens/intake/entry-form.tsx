import type { Entry } from '../../../../shared/api/intake.ts';
import { patch } from '../../api/calls.ts';
import {
  CopiesFields,
  EditionFields,
  NameFields,
  PlaceFields,
  readCopies,
  readPlace,
  readTitle,
} from '../../components/books/book-fields.tsx';
import { t } from '../../i18n/messages.ts';
import { EditForm } from '../../ui/edit-form.tsx';
import { Notice } from '../../ui/notice.tsx';

export function EntryForm({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const isOwned = entry.choices.length > 0;
  return (
    <EditForm
      stored={entry}
      request={(fields) =>
        patch(`/intake/${entry.id}`, {
          ...readTitle(fields),
          title: fields.text('title'),
          ...readPlace(fields),
          ...readCopies(fields),
        })
      }
      onClose={onClose}
    >
      {(shown) => (
        <>
          {isOwned && <Notice tone="info">{t('intake:newVolumeHint')}</Notice>}
          <NameFields values={shown} isTitleOptional={isOwned} />
          <EditionFields values={shown} />
          <PlaceFields values={shown} />
          <CopiesFields copies={shown.copies} barcodes={shown.barcodes} />
        </>
      )}
    </EditForm>
  );
}
