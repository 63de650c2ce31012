import type { Static } from '@sinclair/typebox';
import { sql } from 'kysely';
import type { SlipFilter } from '../../shared/api/notices.ts';
import type { Language } from '../../shared/languages.ts';
import { forLateness, timeDoubtOf } from '../circulation/certain-time.ts';
import type { Db } from '../db/db.ts';
import { amongFew, areFew, existsPerRow } from '../db/few-rows.ts';
import { page } from '../http/paging.ts';
import { availableLanguage } from '../i18n/translator.ts';
import { inClass } from '../members/filter.ts';
import { clockSection } from '../settings/clock.ts';
import { itemsOf, readNoticeContext } from './items.ts';
import { findBooks, writeSlip } from './slips.ts';
import { readWording } from './wording.ts';

export async function listSlips(db: Db, query: Static<typeof SlipFilter>, now: Date) {
  const { kind } = query;
  const doubt = timeDoubtOf(await clockSection.read(db));
  const context = await readNoticeContext(db, kind === 'overdue' ? forLateness(now, doubt) : now);
  const recipients = db.selectFrom(itemsOf(db, kind, context)).select('item.member_id');
  const isRecipient = (await areFew(db, recipients))
    ? amongFew(db, 'members.id', recipients)
    : existsPerRow(recipients.where('item.member_id', '=', sql<number>`members.id`));
  let members = db
    .selectFrom('members')
    .select(['id', 'grade', 'group_name as group', 'number', 'name', 'card', 'email'])
    .select(['retired_at as retiredAt', 'language', 'roll_key'])
    .where(isRecipient)
    .where(inClass(query));
  if (query.withoutEmail) members = members.where('email', 'is', null);
  const order = { id: 'id', text: { column: 'roll_key', field: 'roll_key' } } as const;
  const { items, next } = await page(members, query, order);
  const booksOf = await findBooks(db, kind, context, { memberIds: items.map(({ id }) => id) });
  const { libraryName, language: usual } = context.library;
  const wordings: Partial<Record<Language, Parameters<typeof writeSlip>[0]>> = {};
  const slips = [];
  for (const { language: own, roll_key: _, ...member } of items) {
    const language = availableLanguage(own ?? usual);
    wordings[language] ??= await readWording(db, kind, language);
    const books = booksOf.get(member.id) ?? [];
    slips.push({ ...member, ...writeSlip(wordings[language], libraryName, member, books), books });
  }
  return { items: slips, next };
}
