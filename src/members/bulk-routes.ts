import type { Db } from '../db/db.ts';
import { problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { choose } from './bulk-selection.ts';
import { withOpenLoans } from './open-loans.ts';
import { restoreMembers, retireMembers } from './retiring.ts';
import { looksLikeTeacher } from './school-year/pupils.ts';
import { assertAdminRemains, lockAdmins } from './staff.ts';
import { updateMembers } from './writing.ts';

type Choice = Awaited<ReturnType<typeof choose>>;

async function preview(db: Db, { stepOf, version }: Choice) {
  const ids = [...stepOf.keys()];
  const rows = await db
    .selectFrom('members')
    .select(['id', 'grade', 'group_name as group', 'number', 'name', 'card', 'category'])
    .select('retired_at as retiredAt')
    .where(db.oneOf('id', ids))
    .orderBy('roll_key')
    .execute();
  const members = (await withOpenLoans(db, rows)).map(({ id, category, ...member }) => ({
    memberId: id,
    ...member,
    looksLikeTeacher: looksLikeTeacher({ name: member.name, category }),
    step: Number(stepOf.get(id)),
  }));
  const withLoans = members.filter(({ loans }) => loans.length > 0).length;
  return { version, count: members.length, withLoans, members };
}

export function bulkMemberRoutes(api: Api) {
  api.read('POST /members/bulk/preview', (_db, call) =>
    api.services.database.longRead(async (db) =>
      preview(db, await choose(db, call.body.steps, call)),
    ),
  );

  api.write('POST /members/bulk', async (tx, call) => {
    const { steps, version, except = [] } = call.body;
    await lockAdmins(tx);
    const { stepOf, hasAdmin, version: present } = await choose(tx, steps, call);
    if (version !== undefined && version !== present) {
      throw problem('PRECONDITION_FAILED', 'otherMembers');
    }
    for (const id of except) stepOf.delete(id);
    const changes = Array.from(stepOf, ([id, step]) => ({ id, ...steps[step]?.set }));
    await updateMembers(tx, changes, call.now);
    const idsWhere = (retired: boolean) =>
      changes.filter((change) => change.retired === retired).map(({ id }) => id);
    await restoreMembers(tx, idsWhere(false));
    await retireMembers(tx, api.services.lifecycle, idsWhere(true), call.now);
    if (hasAdmin) await assertAdminRemains(tx);

    const count = stepOf.size;
    const fields = [...new Set(steps.flatMap(({ set }) => Object.keys(set)))];
    return { value: { count }, subjects: [], event: { details: { count, fields } } };
  });
}
