import { eraseResponses } from '@lendonce/idempotency';
import { forgetBorrower } from '../circulation/forget.ts';
import type { Db } from '../db/db.ts';
import { Problem } from '../errors/problem.ts';
import { forgetImported } from '../imports/forget.ts';
import { hasAddress } from '../mail/address.ts';
import { lockMember } from '../members/queries.ts';
import { blankMember } from '../members/standing.ts';

// Erasing reaches into imports, and undoing an import erases, so the two share a folder.

/** Leaves nothing of a member but an id that names nobody. Refuses one who still has books. */
export async function eraseMember(tx: Db, id: number, now: Date) {
  const { email } = await lockMember(tx, id);
  const loans = tx.selectFrom('loans').select('id').where('member_id', '=', id);
  if (await loans.where('returned_at', 'is', null).limit(1).executeTakeFirst()) {
    throw new Problem('MEMBER_HAS_LOANS');
  }
  await forgetBorrower(tx, id, now);
  await forgetImported(tx, id);
  await tx.updateTable('audit_log').set({ member_id: null }).where('member_id', '=', id).execute();
  await tx.deleteFrom('mail').where('member_id', '=', id).execute();
  await blankMember(tx, id, now);
  if (email) await forgetAddress(tx, email);
  await eraseResponses(tx, [String(id), `kiosk ${id}`]);
}

/** Requests for links and the links themselves, unless the address is also another member's. */
async function forgetAddress(tx: Db, address: string) {
  const sharers = tx.selectFrom('members').select('id').where(hasAddress('email', address));
  if (await sharers.limit(1).executeTakeFirst()) return;
  await tx.deleteFrom('one_time_links').where(hasAddress('email', address)).execute();
  await tx
    .deleteFrom('mail')
    .where('member_id', 'is', null)
    .where(hasAddress('address', address))
    .execute();
}
