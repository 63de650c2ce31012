import { Type } from '@sinclair/typebox';
import { Nullable } from '../../../shared/api/schemas.ts';
import { problem } from '../../errors/problem.ts';
import { toIsbn13 } from '../isbn.ts';
import { askJson, type Provider } from './provider.ts';

/** "No key was given" and "the key is not valid". */
const KEY_ERRORS = ['010', '011'];

const Field = Type.Optional(Nullable(Type.String()));

const Answer = Type.Union([
  Type.Object({
    docs: Type.Array(
      Type.Object({
        ...{ TITLE: Field, VOL: Field, AUTHOR: Field, PUBLISHER: Field, KDC: Field },
        ...{ EA_ISBN: Field, SET_ISBN: Field, TITLE_URL: Field },
        ...{ REAL_PUBLISH_DATE: Field, PUBLISH_PREDATE: Field },
      }),
    ),
  }),
  // Errors come with status 200 too.
  Type.Object({ ERR_CODE: Type.String({ pattern: '^\\d+$' }) }),
]);

export const isKorean = (isbn: string) => /^(97889|97911)/.test(isbn);

export const nationalLibraryOfKorea: Provider = {
  source: 'national-library-of-korea',
  name: 'The National Library of Korea',
  domains: ['nl.go.kr'],

  async find(service, isbn, apiKey) {
    const query = { cert_key: apiKey, result_style: 'json', page_no: '1', page_size: '10', isbn };
    const answer = await askJson(service, '/seoji/SearchApi.do', query, Answer);
    if (!('docs' in answer)) {
      const about = { service: service.name };
      if (KEY_ERRORS.includes(answer.ERR_CODE))
        throw problem('LOOKUP_KEY_REFUSED', 'service', about);
      throw problem('LOOKUP_FAILED', 'error', { ...about, error: answer.ERR_CODE });
    }
    const own = answer.docs.filter(({ EA_ISBN }) => toIsbn13(EA_ISBN ?? '') === isbn);
    const doc = own[0] ?? answer.docs.find(({ SET_ISBN }) => toIsbn13(SET_ISBN ?? '') === isbn);
    if (!doc?.TITLE?.trim()) return undefined;
    // Where the ISBN stands for a whole set, only the person holding the book knows its volume.
    const isOneVolume = new Set(own.map(({ VOL }) => VOL)).size === 1;
    return {
      title: doc.TITLE,
      volume: (isOneVolume && doc.VOL) || undefined,
      author: doc.AUTHOR ?? undefined,
      publisher: doc.PUBLISHER ?? undefined,
      published: doc.REAL_PUBLISH_DATE || doc.PUBLISH_PREDATE || undefined,
      callNumber: doc.KDC ?? undefined,
      coverUrl: doc.TITLE_URL ?? undefined,
    };
  },
};
