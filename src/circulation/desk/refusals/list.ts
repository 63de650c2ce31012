import type { Static } from '@sinclair/typebox';
import type { InferResult } from 'kysely';
import type { RefusedScan } from '../../../../shared/api/desk-reviews.ts';
import { OVERRIDABLE } from '../../../../shared/api/obstacles.ts';
import type { Db } from '../../../db/db.ts';
import { findOpenLoan } from '../scanned-loan.ts';
import type { Scanner } from '../scanner.ts';

export const selectWaiting = (db: Db) =>
  db
    .selectFrom('refused_scans')
    .leftJoin('members as member', 'member.id', 'member_id')
    .leftJoin('members as other', 'other.id', 'other_member_id')
    .leftJoin('members as actor', 'actor.id', 'actor_id')
    .selectAll('refused_scans')
    .select(['member.name as memberName', 'member.card', 'actor.name as scannedBy'])
    .select([
      'other.name as otherMemberName',
      'other.card as otherCard',
      'actor.role as scannerRole',
    ])
    .where('settled_at', 'is', null);

export type WaitingRow = InferResult<ReturnType<typeof selectWaiting>>[number];

export const undoOf = ({ loan_id, undoes }: WaitingRow) =>
  loan_id && undoes ? { loanId: loan_id, scan: undoes } : null;

/** A code that was unknown is looked up again, since the book may have been added. */
export async function findBook(db: Db, scanner: Scanner, row: WaitingRow) {
  const id = row.book_id ?? (row.code && (await scanner.bookId(row.code)));
  if (!id) return undefined;
  return db
    .selectFrom('books')
    .innerJoin('titles', 'titles.id', 'title_id')
    .select(['books.id', 'barcode', 'title'])
    .where('books.id', '=', id)
    .executeTakeFirst();
}

async function findTitle(db: Db, scanner: Scanner, { code, title_id }: WaitingRow) {
  if (title_id === null) return code ? (await scanner.titles(code))[0] : undefined;
  return db.selectFrom('titles').select('title').where('id', '=', title_id).executeTakeFirst();
}

export async function describe(
  db: Db,
  scanner: Scanner,
  row: WaitingRow,
  now: Date,
): Promise<Static<typeof RefusedScan>> {
  const book = await findBook(db, scanner, row);
  const loan = book ? await findOpenLoan(db, book.id, now) : null;
  const reasons = row.reasons.split(' ').filter(Boolean);
  const overridable = OVERRIDABLE.filter((code) => reasons.includes(code));
  const knewOfLoan = loan !== null && loan.loanedAt <= row.scanned_at;
  return {
    id: row.id,
    scan: row.scan,
    reasons,
    overridable: overridable.filter((code) => code !== 'LOAN_CONFLICT' || knewOfLoan),
    barcode: book?.barcode ?? row.code,
    title: (book ?? (await findTitle(db, scanner, row)))?.title ?? null,
    loan,
    undo: undoOf(row),
    memberId: row.member_id,
    memberName: row.memberName,
    card: row.card ?? row.unknown_card,
    otherMemberName: row.otherMemberName,
    otherCard: row.otherCard,
    dueOn: row.due_on,
    scannedBy: row.scannedBy,
    scannedAt: row.scanned_at,
    receivedAt: row.received_at,
  };
}
