import { useValuesInUse } from '../../api/values-in-use.ts';
import { useWords } from '../../language/words.ts';
import { asChoices } from '../../parts/choices.ts';
import { ChoiceField } from '../../parts/fields.tsx';
import { BOOK_FIELDS } from './words/fields.ts';
import { LISTS } from './words/lists.ts';

/** A form's `location` and `type`, each where the catalogue has any. */
export function ShelfChoice() {
  const t = useWords(LISTS);
  const names = useWords(BOOK_FIELDS);
  const { locations, types } = useValuesInUse();
  const choice = (name: 'location' | 'type', label: string, values: string[]) =>
    values.length > 0 && (
      <ChoiceField
        name={name}
        label={names[name]}
        data={[{ value: '', label }, ...asChoices(values)]}
      />
    );
  return (
    <>
      {choice('location', t.anyLocation, locations)}
      {choice('type', t.anyType, types)}
    </>
  );
}
