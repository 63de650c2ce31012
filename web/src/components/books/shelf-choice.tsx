import { useValuesInUse } from '../../api/values-in-use.ts';
import { t } from '../../i18n/messages.ts';
import { asChoices } from '../../ui/choices.ts';
import { ChoiceField } from '../../ui/fields.tsx';
import { bookField } from './book-fields.tsx';

/** A form's `location` and `type`, each where the catalogue has any. */
export function ShelfChoice() {
  const { locations, types } = useValuesInUse();
  const choice = (name: 'location' | 'type', label: string, values: string[]) =>
    values.length > 0 && (
      <ChoiceField {...bookField(name)} data={[{ value: '', label }, ...asChoices(values)]} />
    );
  return (
    <>
      {choice('location', t('books:anyLocation'), locations)}
      {choice('type', t('books:anyType'), types)}
    </>
  );
}
