import { type Static, Type } from '@sinclair/typebox';
import { FALLBACK_LANGUAGE, LANGUAGES } from '../languages.ts';
import { settingsRoutes } from './editing.ts';
import { defineRoutes } from './route.ts';
import { NullByDefault, OneOf } from './schemas.ts';

/** Stored answers to keyed writes name the borrower for a week in any case. */
const SHORTEST_DAYS = 7;

const Period = (description: string) =>
  NullByDefault(Type.Integer({ minimum: SHORTEST_DAYS, maximum: 36_500 }), description);

export const MemberSettings = Type.Object({
  emailDomains: Type.Array(Type.String({ maxLength: 253 }), {
    maxItems: 100,
    default: [],
    description: 'Anyone with an address at one of these may join',
  }),
  forgetBorrowerAfterDays: Period('A loan loses its borrower this long after its return'),
  eraseRetiredAfterDays: Period('A retired member who has no books is erased after this long'),
  schoolYearStart: NullByDefault(
    Type.String({ pattern: '^\\d\\d-\\d\\d$' }),
    "`MM-DD`. Left out, the day that is usual for the library's language",
  ),
});

export const LibrarySettings = Type.Object({
  libraryName: Type.String({ pattern: '\\S', maxLength: 200, default: 'Library' }),
  timeZone: Type.String({
    maxLength: 64,
    default: 'UTC',
    description: 'An IANA name, such as `Asia/Seoul`',
  }),
  language: { ...OneOf(LANGUAGES), default: FALLBACK_LANGUAGE },
  selfService: Type.Boolean({
    default: true,
    description: 'Members borrow and return for themselves',
  }),
  unstaffed: Type.Boolean({ default: false, description: 'The shelves have no staff' }),
  kioskNeedsPin: Type.Boolean({
    default: false,
    description: 'A kiosk refuses cards that have no PIN',
  }),
  publicCatalogue: Type.Boolean({
    default: false,
    description: 'Anyone may search, without signing in',
  }),
  publicUrl: NullByDefault(
    Type.String({ maxLength: 200 }),
    'Where readers reach this server. Links in e-mail and on labels are built from it',
  ),
  closedWeekdays: Type.Array(Type.Integer({ minimum: 1, maximum: 7 }), {
    maxItems: 7,
    default: [],
    description: '1 is Monday and 7 is Sunday',
  }),
  closedDates: Type.Array(Type.String({ maxLength: 40 }), {
    maxItems: 2000,
    default: [],
    description: 'Each is `YYYY-MM-DD`, a yearly `MM-DD`, or a span of either as `FIRST/LAST`',
  }),
  countClosedDays: Type.Boolean({ default: true, description: 'Closed days count as days late' }),
  lateness: {
    ...OneOf(['none', 'block', 'suspend']),
    default: 'none',
    description:
      '`block`: no new loans while a book is overdue. `suspend`: nor for as many days after ' +
      'its return as it was late',
  },
});

export type LibrarySettings = Static<typeof LibrarySettings>;

export const SETTING_ROUTES = defineRoutes({
  ...settingsRoutes('/settings/members', {
    noun: 'the settings for joining and privacy',
    access: 'admin',
    shown: MemberSettings,
    fields: MemberSettings,
  }),
  ...settingsRoutes('/settings', {
    noun: "the library's settings",
    access: 'admin',
    shown: LibrarySettings,
    fields: LibrarySettings,
  }),
});
