import { SimpleGrid } from '@mantine/core';
import type { KeyboardEvent } from 'react';
import type { Book } from '../../../../shared/api/books.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { t } from '../../i18n/messages.ts';
import { Field, LongField } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { codeToStore, isPrintedIsbn } from '../../ui/scanner/typed-code.ts';
import { SuggestField } from '../../ui/suggest-field.tsx';

const MAX_COPIES = 500;

type Values = { [Name in Exclude<keyof Book, 'status'>]?: Book[Name] | null };

export const readTitle = ({ text, trimmed, number }: Fields) => ({
  title: trimmed('title'),
  volume: text('volume'),
  author: text('author'),
  isbn: text('isbn'),
  publisher: text('publisher'),
  year: number('year'),
  language: text('language'),
  subjects: text('subjects'),
});

export const readPlace = ({ text }: Fields) => ({
  callNumber: text('callNumber'),
  type: text('type'),
  location: text('location'),
});

export function readCopies({ raw, number }: Fields) {
  const barcodes = raw('barcodes')
    .split('\n')
    .map((line) => codeToStore(line.trim()))
    .filter(Boolean);
  return { copies: Math.max(number('copies') ?? 1, barcodes.length), barcodes };
}

/** A scanner ends with Enter, which would send a form that is half filled in. */
function passEnterOn(event: KeyboardEvent<HTMLInputElement>) {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  const controls = [...(event.currentTarget.form?.elements ?? [])] as HTMLElement[];
  controls
    .slice(controls.indexOf(event.currentTarget) + 1)
    .find((control) => control.checkVisibility())
    ?.focus();
}

/** The title has the focus when a form opens, and so gets the ISBN of whoever starts by scanning. */
function catchIsbn(event: KeyboardEvent<HTMLInputElement>) {
  const field = event.currentTarget;
  if (event.key !== 'Enter' || !isPrintedIsbn(field.value)) return;
  event.preventDefault();
  const isbn = field.form?.elements.namedItem('isbn') as HTMLInputElement;
  isbn.value = field.value;
  field.value = '';
}

export function NameFields({
  values = {},
  isTitleOptional,
}: {
  values?: Values;
  isTitleOptional?: boolean;
}) {
  return (
    <>
      <Field
        name="title"
        label={t('book-fields:title')}
        defaultValue={values.title}
        required={!isTitleOptional}
        onKeyDown={catchIsbn}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <Field name="author" label={t('book-fields:author')} defaultValue={values.author} />
        <Field
          name="isbn"
          label={t('book-fields:isbn')}
          defaultValue={values.isbn}
          onKeyDown={passEnterOn}
        />
      </SimpleGrid>
    </>
  );
}

export function EditionFields({ values = {} }: { values?: Values }) {
  return (
    <>
      <SimpleGrid cols={2}>
        <Field name="volume" label={t('book-fields:volume')} defaultValue={values.volume} />
        <Field
          name="publisher"
          label={t('book-fields:publisher')}
          defaultValue={values.publisher}
        />
        <Field
          name="year"
          label={t('book-fields:year')}
          defaultValue={values.year}
          type="number"
          min={-9999}
          max={9999}
        />
        <SuggestField
          name="language"
          label={t('book-fields:language')}
          defaultValue={values.language}
          suggestions={useValuesInUse().languages}
        />
      </SimpleGrid>
      <Field name="subjects" label={t('book-fields:subjects')} defaultValue={values.subjects} />
    </>
  );
}

export function PlaceFields({ values = {} }: { values?: Values | undefined }) {
  const { locations, types } = useValuesInUse();
  return (
    <SimpleGrid cols={{ base: 1, xs: 3 }}>
      <Field
        name="callNumber"
        label={t('book-fields:callNumber')}
        defaultValue={values.callNumber}
      />
      <SuggestField
        name="location"
        label={t('book-fields:location')}
        defaultValue={values.location}
        suggestions={locations}
      />
      <SuggestField
        name="type"
        label={t('book-fields:type')}
        defaultValue={values.type}
        suggestions={types}
      />
    </SimpleGrid>
  );
}

export function CopiesFields({
  copies = 1,
  barcodes = [],
}: {
  copies?: number;
  barcodes?: string[];
}) {
  return (
    <>
      <Field
        name="copies"
        label={t('book-details:howMany')}
        type="number"
        min={1}
        max={MAX_COPIES}
        defaultValue={copies}
        w={140}
      />
      <LongField
        name="barcodes"
        label={t('book-details:barcodes')}
        description={t('book-details:barcodesHint')}
        defaultValue={barcodes.join('\n')}
      />
    </>
  );
}
