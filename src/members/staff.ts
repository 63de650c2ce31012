import { type Actor, isStaff, type Role } from '../../shared/api/access.ts';
import type { Db } from '../db/db.ts';
import { Problem, problem } from '../errors/problem.ts';

/** `roles` are those that the member has and would get. */
export function assertMayManage(actor: Actor, ...roles: Role[]): void {
  if (actor.role !== 'admin' && roles.some((role) => isStaff({ role }))) {
    throw problem('FORBIDDEN', 'staffAccount');
  }
}

/** Take it before locking a member: two admins could each see the other stay, and both go. */
export const lockAdmins = (tx: Db) => tx.lockName('admins');

export async function hasAdmin(db: Db): Promise<boolean> {
  const admin = await db
    .selectFrom('members')
    .select('id')
    .where('role', '=', 'admin')
    .where('retired_at', 'is', null)
    .limit(1)
    .executeTakeFirst();
  return admin !== undefined;
}

/** Call it after a change to someone who was an admin. */
export async function assertAdminRemains(tx: Db): Promise<void> {
  if (!(await hasAdmin(tx))) throw new Problem('LAST_ADMIN');
}
