import type { Static } from '@sinclair/typebox';
import type { RuleFields } from '../../../shared/api/rules.ts';
import { textOrNull } from '../../../shared/api/schemas.ts';
import type { Db } from '../../db/db.ts';
import { invalid, orRefuse, Problem } from '../../errors/problem.ts';
import type { Api } from '../../http/api.ts';
import { assertUnchanged, editable } from '../../http/editing.ts';
import { sectionRoutes } from '../../settings/section-routes.ts';
import { comparable, findRule } from './policy.ts';
import { rulesSection, type StoredRules } from './rule.ts';

const MAX_RULES = 500;

const ruleIn = ({ rules }: StoredRules, id: number) =>
  orRefuse(
    rules.find((rule) => rule.id === id),
    'NOT_FOUND',
  );

/** Saves a rule under an id or, without one, as a new rule. */
async function saveRule(tx: Db, fields: Static<typeof RuleFields>, knownId?: number) {
  const stored = await rulesSection.lock(tx);
  const id = knownId ?? stored.lastId + 1;
  const [category, type] = [textOrNull(fields.category), textOrNull(fields.type)];
  if (category === null && type === null) throw invalid('category', 'categoryOrType');
  if (type !== null && fields.maxHolds !== null) {
    throw invalid('maxHolds', 'holdLimitForType');
  }
  const others = stored.rules.filter((rule) => rule.id !== id);
  if (findRule(others, comparable(category), comparable(type))) throw new Problem('RULE_EXISTS');
  if (others.length >= MAX_RULES) throw new Problem('TOO_MANY_RULES');
  const rules = [...others, { ...fields, id, category, type }].sort((a, b) => a.id - b.id);
  const lastId = Math.max(id, stored.lastId);
  return ruleIn(await rulesSection.save(tx, { ...stored, rules, lastId }), id);
}

export function ruleRoutes(api: Api) {
  sectionRoutes(api, '/rules/default', {
    read: async (db) => (await rulesSection.read(db)).standard,
    lock: async (tx) => (await rulesSection.lock(tx)).standard,
    async save(tx, standard) {
      const stored = await rulesSection.read(tx);
      return (await rulesSection.save(tx, { ...stored, standard })).standard;
    },
  });

  api.read('GET /rules', async (db) => ({
    items: (await rulesSection.read(db)).rules,
    next: null,
  }));

  api.read('GET /rules/:id', async (db, { params }) =>
    ruleIn(await rulesSection.read(db), params.id),
  );

  api.write('POST /rules', async (tx, call) => {
    const rule = await saveRule(tx, call.body);
    return { id: rule.id, show: () => rule, subjects: [] };
  });

  editable(api, '/rules/:id', {
    lock: async (tx, { params }) => ruleIn(await rulesSection.lock(tx), params.id),
    save: async (tx, { before, fields }) => ({
      value: await saveRule(tx, fields, before.id),
      subjects: [],
    }),
  });

  api.write('DELETE /rules/:id', async (tx, call) => {
    const stored = await rulesSection.lock(tx);
    const rule = ruleIn(stored, call.params.id);
    assertUnchanged(call, rule);
    const rules = stored.rules.filter((other) => other !== rule);
    await rulesSection.save(tx, { ...stored, rules });
    return {};
  });
}
