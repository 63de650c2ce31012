import { Value } from '@sinclair/typebox/value';
import { PublicFacts } from '../../shared/api/setup.ts';
import { daysAfter } from '../auth/lifetimes.ts';
import { assertLinkWorks, createLink, redeemLink } from '../auth/links.ts';
import { passwords } from '../auth/passwords.ts';
import { signIn } from '../auth/sign-in.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { Services } from '../http/services.ts';
import { findLinkServer } from '../members/mailed-links.ts';
import { readMemberSettings } from '../members/settings.ts';
import { hasAdmin, lockAdmins } from '../members/staff.ts';
import { addMember } from '../members/writing.ts';
import { readSettings, saveSettings } from '../settings/library.ts';

/** While there is no admin: the secret of a new set-up link, which ends any before it. */
export async function renewSetupLink({ database, clock }: Services): Promise<string | undefined> {
  if (await hasAdmin(database.read)) return undefined;
  return database.transaction(async (tx) => {
    await lockAdmins(tx);
    await tx.deleteFrom('one_time_links').where('purpose', '=', 'setup').execute();
    return createLink(tx, { purpose: 'setup', expiresAt: daysAfter(clock(), 1) });
  });
}

export function setupRoutes(api: Api) {
  const { services } = api;

  api.read('GET /library', async (db) => {
    const emailLinks = (await findLinkServer(db)) !== undefined;
    const facts = {
      ...(await readSettings(db)),
      needsSetup: !(await hasAdmin(db)),
      emailLinks,
      joinByEmail: emailLinks && (await readMemberSettings(db)).emailDomains.length > 0,
    };
    return Value.Clean(PublicFacts, facts) as typeof facts;
  });

  api.direct(
    'POST /setup',
    async ({ body: { token, name, card, email, password, settings }, now }, reply) => {
      await assertLinkWorks(services.database.read, 'setup', token, now);
      const passwordHash = await passwords.hash(password);
      return signIn(services, reply, async (tx) => {
        await lockAdmins(tx);
        if (await hasAdmin(tx)) throw new Problem('LINK_INVALID');
        await redeemLink(tx, 'setup', token, now);
        if (settings) await saveSettings(tx, { ...(await readSettings(tx)), ...settings });
        const admin = { name, card, email, passwordHash, role: 'admin' } as const;
        return { id: await addMember(tx, admin, now), role: 'admin' };
      });
    },
  );
}
