import type { DefaultRule, Rule } from '../../../shared/api/rules.ts';
import type { LibrarySettings } from '../../../shared/api/settings.ts';
import type { Db } from '../../db/db.ts';
import type { Day } from '../../db/tables/core.ts';
import { clockSection } from '../../settings/clock.ts';
import { librarySection } from '../../settings/library.ts';
import { readTogether } from '../../settings/section.ts';
import { openDayAfter } from '../calendar.ts';
import { type TimeDoubt, timeDoubtOf } from '../certain-time.ts';
import { rulesSection } from './rule.ts';

/** Everything that the library has chosen about lending. */
export interface Policy {
  settings: LibrarySettings;
  defaultRule: DefaultRule;
  rules: readonly Rule[];
  timeDoubt?: TimeDoubt | undefined;
}

export async function readPolicy(db: Db): Promise<Policy> {
  const stored = await readTogether(db, librarySection, rulesSection, clockSection);
  const { standard, rules } = rulesSection.pickFrom(stored);
  const timeDoubt = timeDoubtOf(clockSection.pickFrom(stored));
  return { settings: librarySection.pickFrom(stored), defaultRule: standard, rules, timeDoubt };
}

/** What holds for one category of member and one type of book. */
export interface Terms extends DefaultRule {
  /** Counts that type alone, while `maxLoans` counts all of the member's books. */
  maxOfType: number | null;
}

/** Categories and types are typed and imported by hand, so their case does not matter. */
export const comparable = (name: string | null) => name?.toLowerCase() ?? '';

export const findRule = (rules: readonly Rule[], category: string, type: string) =>
  rules.find((rule) => comparable(rule.category) === category && comparable(rule.type) === type);

/** Each field comes from the narrowest rule that sets it: both, type, category, the default. */
export function termsFor(
  { defaultRule, rules }: Policy,
  memberCategory: string | null,
  copyType: string | null,
): Terms {
  const [category, type] = [comparable(memberCategory), comparable(copyType)];
  const ofCategory = findRule(rules, category, '');
  const ofType = type ? [findRule(rules, '', type), findRule(rules, category, type)] : [];
  if (!ofCategory && !ofType.some(Boolean)) return { maxOfType: null, ...defaultRule };
  const set = (rule: Rule | undefined) => Object.entries(rule ?? {}).filter(([, v]) => v !== null);
  return {
    ...defaultRule,
    ...Object.fromEntries([ofCategory, ...ofType].flatMap(set)),
    maxLoans: ofCategory?.maxLoans ?? defaultRule.maxLoans,
    maxHolds: ofCategory?.maxHolds ?? defaultRule.maxHolds,
    maxOfType: ofType[1]?.maxLoans ?? ofType[0]?.maxLoans ?? null,
  };
}

export const limitsTypes = ({ rules }: Policy) =>
  rules.some(({ type, maxLoans }) => type !== null && maxLoans !== null);

export const isReached = (count: number, limit: number | null) => limit !== null && count >= limit;

/** The due date of a loan period that begins on `start`, decided on `today`. */
export function dueDay({ settings }: Policy, terms: Terms, today: Day, start = today): Day {
  const { loanDays, termEndsOn, dueAtTermEnd } = terms;
  const ordinary = openDayAfter(settings, start, loanDays);
  if (termEndsOn === null || termEndsOn < today) return ordinary;
  return dueAtTermEnd || ordinary > termEndsOn ? termEndsOn : ordinary;
}
