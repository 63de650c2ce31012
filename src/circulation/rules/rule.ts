import { type Static, Type } from '@sinclair/typebox';
import { DefaultRule, Rule } from '../../../shared/api/rules.ts';
import { settingsSection } from '../../settings/section.ts';

const StoredRules = Type.Object({
  standard: Type.Object(DefaultRule.properties, { default: {} }),
  rules: Type.Array(Rule, { default: [] }),
  lastId: Type.Integer({ default: 0 }),
});

export type StoredRules = Readonly<Static<typeof StoredRules>>;

/** All rules are one document, so a batch reads them with one lookup and parses them once. */
export const rulesSection = settingsSection('rules', StoredRules);
