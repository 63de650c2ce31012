import { type Static, Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import { invalid } from '../http/problem.ts';
import { OneOf } from '../http/schemas.ts';
import { readClosure } from '../time/closures.ts';
import { isTimeZone } from '../time/days.ts';
import { settingsSection } from './section.ts';

export const LibrarySettings = Type.Object({
  libraryName: Type.String({ pattern: '\\S', maxLength: 200, default: 'Library' }),
  timeZone: Type.String({
    maxLength: 64,
    default: 'UTC',
    description: 'An IANA name, such as `Asia/Seoul`',
  }),
  language: Type.Union([Type.Literal('en'), Type.Literal('ko')], { default: 'en' }),
  selfService: Type.Boolean({
    default: true,
    description: 'Members borrow and return for themselves',
  }),
  unstaffed: Type.Boolean({ default: false, description: 'The shelves have no staff' }),
  publicCatalogue: Type.Boolean({
    default: false,
    description: 'Anyone may search, without signing in',
  }),
  publicUrl: Type.Union([Type.String({ maxLength: 200 }), Type.Null()], {
    default: null,
    description: 'Where readers reach this server. Links in e-mail and on labels are built from it',
  }),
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

export const librarySection = settingsSection('library', LibrarySettings);

export const readSettings = librarySection.read;
export const lockSettings = librarySection.lock;

export function saveSettings(tx: Db, settings: LibrarySettings) {
  if (!isTimeZone(settings.timeZone)) {
    throw invalid('timeZone', 'is not a known time zone, such as Asia/Seoul');
  }
  for (const [index, text] of settings.closedDates.entries()) {
    if (readClosure(text)) continue;
    const forms = '2027-05-05, 12-25 (yearly), 2027-07-20/2027-08-20 or 12-24/01-02';
    throw invalid(`closedDates.${index}`, `must be a real day or span, written as ${forms}`);
  }
  const publicUrl = settings.publicUrl?.trim() ? originOf('publicUrl', settings.publicUrl) : null;
  return librarySection.save(tx, { ...settings, publicUrl });
}

/** Takes the server's address, or the web app's as it is copied from a browser. */
export function originOf(field: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && /^\/(app\/?)?$/.test(url.pathname)) {
    return url.origin;
  }
  throw invalid(field, 'must be an address with no path, such as https://library.example');
}
