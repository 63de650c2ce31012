import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db } from '../db/db.ts';
import { distinctValues } from './distinct-values.ts';

type IsReferenceType = (type: string | null) => boolean;

/** Asks the lending rules which types a member may not borrow. Undefined where there are none. */
export type ReadReferenceRule = (
  db: Db,
  memberId: number | undefined,
) => Promise<IsReferenceType | undefined>;

/** Which copies are for reference only, to one reader. */
export interface Reference {
  hasType: IsReferenceType;
  /** Of the `books` row in scope. */
  isBook: Expression<SqlBool>;
}

/** The rules ignore case as SQL cannot, so they are asked about each spelling that is in use. */
export async function referenceBy(db: Db, hasType: IsReferenceType): Promise<Reference> {
  const isUsual = hasType(null);
  const types = await distinctValues(db, 'books', 'type');
  const exceptions = types.filter((type) => hasType(type) !== isUsual);
  const isException =
    exceptions.length > 0
      ? sql<SqlBool>`(coalesce(books.type, '') in (${sql.join(exceptions)}))`
      : sql<SqlBool>`false`;
  return { hasType, isBook: isUsual ? sql<SqlBool>`(not ${isException})` : isException };
}
