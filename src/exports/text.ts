import type { Db } from '../db/db.ts';
import { csvText } from '../files/write-csv.ts';
import { catalogueMarc, catalogueMarcXml, catalogueRows } from './catalogue.ts';
import type { Export } from './formats.ts';
import { holdRows, loanRows, memberRows } from './lists.ts';

const ROWS = { catalogue: catalogueRows, members: memberRows, loans: loanRows, holds: holdRows };

/** A file's text, piece by piece, to be written as UTF-8. */
export function exportText(db: Db, { what, format, branch }: Export): AsyncIterable<string> {
  if (format === 'csv') return csvText(ROWS[what](db));
  return format === 'marc' ? catalogueMarc(db, branch) : catalogueMarcXml(db, branch);
}
