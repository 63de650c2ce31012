import { type ComponentProps, useId } from 'react';
import { Field } from './fields.tsx';

/** Free text that offers the values already in use, so that one shelf does not get two spellings. */
export function SuggestField({
  suggestions,
  ...field
}: ComponentProps<typeof Field> & { suggestions: string[] }) {
  const id = useId();
  return (
    <>
      <Field {...field} list={id} />
      <datalist id={id}>
        {suggestions.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}
