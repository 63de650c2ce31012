// Whoever shares an address reads its mail, and still does after taking it off their own record.
import { sql } from 'kysely';
import { isStaff, type Role } from '../../shared/api/access.ts';
import type { Db } from '../db/db.ts';

/** Staff get links only at an address that no other member has had along with them. */
export async function mayGetLinks(db: Db, member: { id: number; role: Role }): Promise<boolean> {
  if (!isStaff(member)) return true;
  const alone = await db
    .selectFrom('members')
    .select('id')
    .where('id', '=', member.id)
    .where('email_shared_at', 'is', null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('members as other')
            .select('other.id')
            .whereRef('other.id', '!=', 'members.id')
            .where('other.email', 'is not', null)
            .where(sql`lower(other.email)`, '=', sql`lower(members.email)`),
        ),
      ),
    )
    .executeTakeFirst();
  return alone !== undefined;
}

/** Call it while these members still have the addresses that they are about to give up. */
export async function noteLeavingAddresses(tx: Db, ids: number[], now: Date): Promise<void> {
  if (ids.length === 0) return;
  const addresses = tx
    .selectFrom('members')
    .select(sql<string>`lower(email)`.as('address'))
    .where(tx.oneOf('id', ids));
  const members = tx.updateTable('members');
  await members
    .set({ email_shared_at: now.toISOString() })
    .where('email', 'is not', null)
    .where(sql`lower(email)`, 'in', addresses)
    .where(({ not }) => not(tx.oneOf('id', ids)))
    .execute();
  await members
    .set({ email_shared_at: null })
    .where(tx.oneOf('id', ids))
    .where('email_shared_at', 'is not', null)
    .execute();
}
