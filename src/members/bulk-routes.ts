import { Type } from '@sinclair/typebox';
import { withAuditDetails } from '../audit/writes.ts';
import { cancelHoldsOf } from '../circulation/holds/ending.ts';
import { OpenLoan, withOpenLoans } from '../circulation/loans/open-loans.ts';
import type { Db } from '../db/db.ts';
import type { Api } from '../http/api.ts';
import { Problem } from '../http/problem.ts';
import { json } from '../http/responses.ts';
import { Id } from '../http/schemas.ts';
import { ROLL_FIELDS } from './member.ts';
import { assertAdminRemains, lockAdmins } from './staff.ts';
import { setRetired } from './standing.ts';
import { choose, Steps } from './steps.ts';
import { updateMembers } from './writing.ts';

export const BulkPreview = Type.Object({
  version: Type.String({ description: 'Send it with the change, to change just these members' }),
  count: Type.Integer(),
  withLoans: Type.Integer(),
  members: Type.Array(
    Type.Object({
      memberId: Id,
      ...ROLL_FIELDS,
      step: Type.Integer(),
      loans: Type.Array(OpenLoan),
    }),
  ),
});

type Choice = Awaited<ReturnType<typeof choose>>;

async function preview(db: Db, { stepOf, version }: Choice) {
  const ids = [...stepOf.keys()];
  const rows = await db
    .selectFrom('members')
    .select(['id', 'grade', 'group_name as group', 'number', 'name', 'card'])
    .where(db.oneOf('id', ids))
    .orderBy('roll_key')
    .execute();
  const members = (await withOpenLoans(db, rows)).map(({ id, ...member }) => ({
    memberId: id,
    ...member,
    step: Number(stepOf.get(id)),
  }));
  const withLoans = members.filter(({ loans }) => loans.length > 0).length;
  return { version, count: members.length, withLoans, members };
}

async function apply(tx: Db, steps: Steps, { stepOf, hasAdmin }: Choice, now: Date) {
  const changes = Array.from(stepOf, ([id, step]) => ({ id, ...steps[step]?.set }));
  await updateMembers(tx, changes, now);
  const idsWhere = (retired: boolean) =>
    changes.filter((change) => change.retired === retired).map(({ id }) => id);
  await setRetired(tx, idsWhere(false), null);
  await setRetired(tx, idsWhere(true), now);
  await cancelHoldsOf(tx, idsWhere(true), now);
  if (hasAdmin) await assertAdminRemains(tx);
}

export function bulkMemberRoutes(api: Api) {
  api.read(
    {
      route: 'POST /members/bulk/preview',
      access: 'staff',
      summary: 'See whom a change to many members would reach, and their open loans',
      body: Type.Object({ steps: Steps }),
      responses: { 200: BulkPreview },
      refusals: ['MEMBER_NOT_FOUND', 'TOO_MANY_MEMBERS'],
    },
    (_db, call) =>
      api.services.database.longRead(async (db) =>
        preview(db, await choose(db, call.body.steps, call)),
      ),
  );

  api.write(
    {
      route: 'POST /members/bulk',
      access: 'staff',
      summary: 'Move, block, retire or restore many members',
      body: Type.Object({ steps: Steps, version: Type.Optional(Type.String({ maxLength: 100 })) }),
      responses: { 200: Type.Object({ count: Type.Integer() }) },
      refusals: ['MEMBER_NOT_FOUND', 'TOO_MANY_MEMBERS', 'LAST_ADMIN', 'PRECONDITION_FAILED'],
    },
    async (tx, call) => {
      const { steps, version } = call.body;
      await lockAdmins(tx);
      const choice = await choose(tx, steps, call);
      if (version !== undefined && version !== choice.version) {
        const detail = 'These steps now reach other members than in the preview.';
        throw new Problem('PRECONDITION_FAILED', { detail });
      }
      await apply(tx, steps, choice, call.now);
      const count = choice.stepOf.size;
      const fields = [...new Set(steps.flatMap(({ set }) => Object.keys(set)))];
      return withAuditDetails(json({ count }), { count, fields });
    },
  );
}
