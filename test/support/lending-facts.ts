import { Value } from '@sinclair/typebox/value';
import { DefaultRule, Rule } from '../../shared/api/rules.ts';
import { LibrarySettings } from '../../shared/api/settings.ts';

/** A Monday. */
export const NOW = new Date('2027-03-01T12:00:00Z');

/** Makes any change to a value throw, at any depth, in maps and dates too. */
export function frozen(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (value instanceof Map) for (const name of ['set', 'delete', 'clear']) value[name] = undefined;
  if (value instanceof Date) Object.defineProperty(value, 'setTime', { value: undefined });
  for (const part of value instanceof Map ? value.values() : Object.values(value)) frozen(part);
  return Object.freeze(value);
}

export const aPolicy = ({ settings = {}, rule = {}, rules = [] } = {}) =>
  frozen({
    settings: Value.Default(LibrarySettings, { ...settings }),
    defaultRule: Value.Default(DefaultRule, { ...rule }),
    rules: rules.map((own) => Value.Default(Rule, { category: null, type: null, ...own })),
  });

const GOOD_STANDING = { category: null, expiresOn: null, blockedAt: null, retiredAt: null };

export const aMember = (id, fields = {}) => ({
  id,
  ...GOOD_STANDING,
  grade: null,
  group: null,
  loans: 0,
  firstDueOn: null,
  suspendedUntil: null,
  ...fields,
});

export const aCopy = (id, fields = {}) => ({
  id,
  titleId: 1,
  type: null,
  state: 'circulating',
  loanId: null,
  holdId: null,
  ...fields,
});

export const aWaiter = (id, fields = {}) => ({
  id,
  titleId: 1,
  memberId: 100 + id,
  ...GOOD_STANDING,
  ...fields,
});

export const aLoan = (id, fields = {}) => ({
  id,
  memberId: 1,
  loanedAt: '2027-02-10T12:00:00.000Z',
  dueOn: '2027-03-03',
  returnedAt: null,
  renewals: 0,
  daysOverdue: 0,
  ...fields,
});

/** The code of a refusal, or else the kind of a decision. */
export const verdict = ({ kind, refusal }) => refusal?.code ?? kind;
