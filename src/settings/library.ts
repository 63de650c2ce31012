import { LibrarySettings } from '../../shared/api/settings.ts';
import type { Db } from '../db/db.ts';
import { invalid } from '../errors/problem.ts';
import { availableLanguage } from '../i18n/translator.ts';
import { readClosure } from '../time/closures.ts';
import { dayStarts } from '../time/day-starts.ts';
import { dayOf, isTimeZone } from '../time/days.ts';
import { settingsSection } from './section.ts';

export const librarySection = settingsSection('library', LibrarySettings, (stored) => ({
  ...stored,
  language: availableLanguage(stored.language),
}));

export const readSettings = librarySection.read;

export const readToday = async (db: Db, now: Date) => dayOf(now, (await readSettings(db)).timeZone);
export const readDayStarts = async (db: Db) => dayStarts((await readSettings(db)).timeZone);

export function saveSettings(tx: Db, settings: LibrarySettings) {
  if (!isTimeZone(settings.timeZone)) throw invalid('timeZone', 'timeZone');
  for (const [index, text] of settings.closedDates.entries()) {
    if (readClosure(text)) continue;
    throw invalid(`closedDates.${index}`, 'closedDate');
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
  throw invalid(field, 'origin');
}
