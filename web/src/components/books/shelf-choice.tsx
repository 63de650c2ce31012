import { useValuesInUse } from '../../api/values-in-use.ts';
import { t } from '../../i18n/messages.ts';
import { asChoices } from '../../ui/choices.ts';
import { ChoiceField } from '../../ui/fields.tsx';
import { Filter } from '../../ui/filter.tsx';
import { bookField } from './book-fields.tsx';

function useShelves() {
  const { locations, types } = useValuesInUse();
  return [
    { ...bookField('location'), anyLabel: t('books:anyLocation'), options: asChoices(locations) },
    { ...bookField('type'), anyLabel: t('books:anyType'), options: asChoices(types) },
  ];
}

/** A form's `location` and `type`, each where the catalogue has any. */
export function ShelfChoice() {
  const shelves = useShelves().filter(({ options }) => options.length > 0);
  return shelves.map(({ anyLabel, options, ...field }) => (
    <ChoiceField key={field.name} {...field} data={[{ value: '', label: anyLabel }, ...options]} />
  ));
}

export function ShelfFilters() {
  return useShelves().map((filter) => <Filter key={filter.name} {...filter} />);
}
