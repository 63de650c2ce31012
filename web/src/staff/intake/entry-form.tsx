import type { Entry } from '../../../../src/catalogue/intake/entry.ts';
import { useWords } from '../../language/words.ts';
import { EditForm } from '../../parts/edit-form.tsx';
import { Notice } from '../../parts/notice.tsx';
import {
  CopiesFields,
  EditionFields,
  NameFields,
  PlaceFields,
  readCopies,
  readPlace,
  readTitle,
} from '../books/book-fields.tsx';
import { WORDS } from './words.ts';

export function EntryForm({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const t = useWords(WORDS);
  const isOwned = entry.choices.length > 0;
  return (
    <EditForm
      path={`/intake/${entry.id}`}
      stored={entry}
      read={(fields) => ({ ...readTitle(fields), ...readPlace(fields), ...readCopies(fields) })}
      onClose={onClose}
    >
      {(shown) => (
        <>
          {isOwned && <Notice tone="info">{t.newVolumeHint}</Notice>}
          <NameFields values={shown} isTitleOptional={isOwned} />
          <EditionFields values={shown} />
          <PlaceFields values={shown} />
          <CopiesFields copies={shown.copies} barcodes={shown.barcodes} />
        </>
      )}
    </EditForm>
  );
}
