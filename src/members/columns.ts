import type { MemberFields } from '../../shared/api/members.ts';
import { textOrNull } from '../../shared/api/schemas.ts';
import { scanKey } from '../codes/scanning.ts';
import { addressOrNull } from '../mail/address.ts';
import { rollKey, sortKey } from './sort-keys.ts';

export type Details = Omit<MemberFields, 'password' | 'language'> & {
  language?: string | null | undefined;
};

export function toColumns(fields: Details, card: string, blockedSince: string) {
  const name = fields.name.trim().normalize();
  const [grade, group] = [textOrNull(fields.grade), textOrNull(fields.group)];
  const number = fields.number ?? null;
  return {
    name,
    name_key: sortKey(name),
    roll_key: rollKey(grade, group, number, name),
    card,
    card_key: scanKey(card),
    email: addressOrNull('email', fields.email),
    language: fields.language ?? null,
    role: fields.role ?? 'member',
    category: textOrNull(fields.category),
    grade,
    group_name: group,
    number,
    expires_on: fields.expiresOn ?? null,
    blocked_at: fields.blocked ? blockedSince : null,
    block_reason: fields.blocked ? textOrNull(fields.blockReason) : null,
  };
}

export type Row = ReturnType<typeof toColumns> & { id: number };
