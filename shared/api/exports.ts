import { Type } from '@sinclair/typebox';
import { defineRoutes } from './route.ts';
import { CSV_TYPE, OneOf } from './schemas.ts';

export const EXPORTED = ['catalogue', 'members', 'loans', 'holds'] as const;

export const EXPORT_FORMATS = {
  csv: { extension: 'csv', type: CSV_TYPE },
  marc: { extension: 'mrc', type: 'application/marc' },
  marcxml: { extension: 'xml', type: 'application/marcxml+xml' },
};

export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as (keyof typeof EXPORT_FORMATS)[];

/** The library's code in a MARC export, unless another is given. */
export const DEFAULT_BRANCH = 'MAIN';

/** As Koha spells a library's code. */
export const Branch = Type.String({
  pattern: '^[\\w-]{1,10}$',
  description: 'In MARC, the library code in 952 `$a` and `$b` of the copies that have none',
});

export const EXPORT_ROUTES = defineRoutes({
  'GET /exports/:what': {
    access: 'staff',
    summary: 'Download the catalogue, the members, the loans or the holds',
    params: Type.Object({ what: OneOf(EXPORTED) }),
    query: Type.Object({
      format: Type.Optional(OneOf(FORMAT_NAMES)),
      branch: Type.Optional(Branch),
    }),
    responses: { 200: Object.values(EXPORT_FORMATS).map(({ type }) => type) },
  },
});
