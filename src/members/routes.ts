import { setPasswordHash } from '../auth/credentials.ts';
import { passwords } from '../auth/passwords.ts';
import type { Api } from '../http/api.ts';
import { editable, valueGiven } from '../http/editing.ts';
import { invalid, Problem } from '../http/problem.ts';
import { createdFor, resource } from '../http/responses.ts';
import { isStaff } from '../http/route.ts';
import { ById, Created } from '../http/schemas.ts';
import { Member, MemberFields } from './member.ts';
import { getMember, lockMember } from './queries.ts';
import { assertAdminRemains, assertMayManage, lockAdmins } from './staff.ts';
import { addMember, updateMembers } from './writing.ts';

/** The card, the role, the password and a block change only where they are named. */
const CLEARED_IF_LEFT_OUT = {
  email: null,
  language: null,
  category: null,
  grade: null,
  group: null,
  number: null,
  expiresOn: null,
};

export function memberRoutes(api: Api) {
  api.read(
    { route: 'GET /me', access: 'member', summary: 'Get yourself', responses: { 200: Member } },
    (db, { actor }) => getMember(db, actor.id),
  );

  api.read(
    {
      route: 'GET /members/:id',
      access: 'member',
      summary: 'Get a member: yourself or, for staff, anyone',
      params: ById,
      responses: { 200: Member },
      refusals: ['MEMBER_NOT_FOUND'],
    },
    (db, { actor, params }) => {
      if (params.id !== actor.id && !isStaff(actor)) throw new Problem('FORBIDDEN');
      return getMember(db, params.id);
    },
  );

  api.write(
    {
      route: 'POST /members',
      access: 'staff',
      summary: 'Add a member',
      body: MemberFields,
      responses: { 201: Created },
      refusals: ['CARD_TAKEN'],
    },
    async (tx, call, passwordHash: string | undefined) => {
      const id = await addMember(tx, { ...call.body, passwordHash }, call.now);
      return createdFor(call, '/members', id, () => getMember(tx, id), [id]);
    },
    async ({ actor, body }) => {
      assertMayManage(actor, body.role ?? 'member');
      return body.password && passwords.hash(body.password);
    },
  );

  editable(api, {
    url: '/members/:id',
    noun: 'a member',
    access: 'staff',
    params: ById,
    shown: Member,
    fields: MemberFields,
    refusals: ['MEMBER_NOT_FOUND', 'CARD_TAKEN', 'LAST_ADMIN'],
    async prepare({ body }) {
      const password = valueGiven(body, 'password');
      if (typeof password !== 'string') return undefined;
      return { password, hash: await passwords.hash(password) };
    },
    async lock(tx, { actor, params }) {
      await lockAdmins(tx);
      const member = await lockMember(tx, params.id);
      assertMayManage(actor, member.role);
      return member;
    },
    async save(tx, { before, fields, prepared }, { actor, now }) {
      const { id } = before;
      assertMayManage(actor, fields.role ?? before.role);
      if (fields.password !== prepared?.password)
        throw invalid('password', 'must be set by its value');
      await updateMembers(tx, [{ ...CLEARED_IF_LEFT_OUT, ...fields, id }], now);
      if (prepared) await setPasswordHash(tx, id, prepared.hash);
      if (before.role === 'admin') await assertAdminRemains(tx);
      return resource(await getMember(tx, id), [id]);
    },
  });
}
