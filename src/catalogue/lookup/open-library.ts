import { Type } from '@sinclair/typebox';
import { askJson, type Provider } from './provider.ts';

/** A well-known book can have a hundred, of which the first are the most telling. */
const MAX_SUBJECTS = 10;

const Named = Type.Array(Type.Object({ name: Type.Optional(Type.String()) }));

const Edition = Type.Partial(
  Type.Object({
    title: Type.String(),
    subtitle: Type.String(),
    authors: Named,
    publishers: Named,
    subjects: Named,
    publish_date: Type.String(),
    classifications: Type.Object({ dewey_decimal_class: Type.Optional(Type.Array(Type.String())) }),
    cover: Type.Object({ medium: Type.Optional(Type.String()) }),
  }),
);

const Editions = Type.Record(Type.String(), Edition);

const names = (list: { name?: string }[] = []) => list.flatMap(({ name }) => name ?? []).join('; ');

export const openLibrary: Provider = {
  source: 'open-library',
  name: 'Open Library',
  domains: ['openlibrary.org', 'archive.org'],

  async find(service, isbn) {
    const key = `ISBN:${isbn}`;
    const query = { bibkeys: key, format: 'json', jscmd: 'data' };
    const edition = (await askJson(service, '/api/books.json', query, Editions))[key];
    if (!edition?.title?.trim()) return undefined;
    return {
      title: edition.subtitle ? `${edition.title}: ${edition.subtitle}` : edition.title,
      author: names(edition.authors),
      publisher: names(edition.publishers),
      published: edition.publish_date,
      subjects: names(edition.subjects?.slice(0, MAX_SUBJECTS)),
      // Slashes mark where a small library may shorten the number.
      callNumber: edition.classifications?.dewey_decimal_class?.[0]?.replaceAll('/', ''),
      coverUrl: edition.cover?.medium,
    };
  },
};
