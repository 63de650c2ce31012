import { type InferResult, sql } from 'kysely';
import type { Member } from '../../shared/api/members.ts';
import { resolveScans } from '../codes/scanning.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import { type Params, prepared } from '../db/prepared.ts';
import { orRefuse } from '../errors/problem.ts';
import { availableLanguage } from '../i18n/translator.ts';

export const selectMembers = (db: Db) =>
  db
    .selectFrom('members')
    .select(['id', 'name', 'card', 'email', 'language', 'role', 'category', 'grade'])
    .select(['group_name as group', 'number', 'expires_on as expiresOn', 'blocked_at as blockedAt'])
    .select(['block_reason as blockReason', 'retired_at as retiredAt', 'created_at as createdAt'])
    .select(sql<number | null>`length(password_hash)`.as('hashLength'))
    .select(sql<number | null>`length(pin_hash)`.as('pinLength'))
    .where('erased_at', 'is', null);

type MemberRow = InferResult<ReturnType<typeof selectMembers>>[number];

export const toMember = ({ blockedAt, hashLength, pinLength, ...row }: MemberRow): Member => ({
  ...row,
  language: row.language === null ? null : availableLanguage(row.language),
  blocked: blockedAt !== null,
  hasPassword: hashLength !== null,
  hasPin: pinLength !== null,
});

export async function getMember(db: Db, id: number): Promise<Member> {
  const member = await selectMembers(db).where('id', '=', id).executeTakeFirst();
  return toMember(orRefuse(member, 'MEMBER_NOT_FOUND'));
}

export const lockMember = (tx: Db, id: number) =>
  lock(tx, { members: [id] }, () => getMember(tx, id));

const selectByCardKeys = prepared((db, param: Params<{ keys: string[] }>) =>
  db
    .selectFrom('members')
    .select(['id', 'card as code'])
    .where(db.oneOf('card_key', param('keys')))
    .where('erased_at', 'is', null),
);

/** Whose each card is, as scanned or typed. */
export const findByCards = (db: Db, cards: string[]) =>
  resolveScans(cards, (keys) => selectByCardKeys(db, { keys }));
