import { type Static, Type } from '@sinclair/typebox';
import { NewPassword } from '../auth/passwords.ts';
import { Code } from '../codes/scanning.ts';
import { LANGUAGES, ROLES } from '../db/tables/members.ts';
import {
  Day,
  Id,
  Instant,
  MaybeText,
  Nullable,
  OneOf,
  OptionalText,
  Text,
} from '../http/schemas.ts';
import { MAX_ADDRESS_LENGTH } from '../mail/address.ts';

/** How a list or a report names a member. */
export const ROLL_FIELDS = {
  grade: MaybeText,
  group: MaybeText,
  number: Nullable(Type.Integer()),
  name: Type.String(),
  card: Type.String(),
};

export const Member = Type.Object({
  id: Id,
  ...ROLL_FIELDS,
  email: MaybeText,
  language: Nullable(OneOf(LANGUAGES)),
  role: OneOf(ROLES),
  category: MaybeText,
  expiresOn: Nullable(Day),
  blocked: Type.Boolean(),
  blockReason: MaybeText,
  retiredAt: Nullable(Instant),
  hasPassword: Type.Boolean(),
  createdAt: Instant,
});

export type Member = Static<typeof Member>;

export const MemberFields = Type.Object({
  name: Text(200),
  card: Type.Optional(Nullable(Code)),
  email: OptionalText(MAX_ADDRESS_LENGTH),
  language: Type.Optional(Nullable(OneOf(LANGUAGES))),
  role: Type.Optional(OneOf(ROLES)),
  password: Type.Optional(NewPassword),
  category: OptionalText(100),
  grade: OptionalText(100),
  group: OptionalText(100),
  number: Type.Optional(Nullable(Type.Integer({ minimum: 0, maximum: 1_000_000 }))),
  expiresOn: Type.Optional(Nullable(Day)),
  blocked: Type.Optional(Type.Boolean()),
  blockReason: OptionalText(500),
});

export type MemberFields = Static<typeof MemberFields>;

/** As it is printed: `3-2`, or a team's name. */
export const className = ({ grade, group }: Pick<Member, 'grade' | 'group'>) =>
  [grade, group].filter(Boolean).join('-');
