import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { daysAfter } from '../auth/lifetimes.ts';
import { assertLinkWorks, createLink, LinkToken, redeemLink } from '../auth/links.ts';
import { NewPassword, passwords } from '../auth/passwords.ts';
import { SignedIn, signIn } from '../auth/sign-in.ts';
import type { Api, Services } from '../http/api.ts';
import { Problem } from '../http/problem.ts';
import { findLinkServer } from '../members/mailed-links.ts';
import { MemberFields } from '../members/member.ts';
import { readMemberSettings } from '../members/settings.ts';
import { hasAdmin, lockAdmins } from '../members/staff.ts';
import { addMember } from '../members/writing.ts';
import { LibrarySettings, readSettings, saveSettings } from '../settings/library.ts';

/** While there is no admin: the secret of a new set-up link, which ends any before it. */
export async function renewSetupLink({ database, clock }: Services): Promise<string | undefined> {
  if (await hasAdmin(database.read)) return undefined;
  return database.transaction(async (tx) => {
    await lockAdmins(tx);
    await tx.deleteFrom('one_time_links').where('purpose', '=', 'setup').execute();
    return createLink(tx, { purpose: 'setup', expiresAt: daysAfter(clock(), 1) });
  });
}

export const PublicFacts = Type.Object({
  ...Type.Pick(LibrarySettings, [
    'libraryName',
    'timeZone',
    'language',
    'selfService',
    'unstaffed',
    'publicCatalogue',
    'publicUrl',
  ]).properties,
  needsSetup: Type.Boolean(),
  emailLinks: Type.Boolean({ description: 'Links to sign in or reset a password can be mailed' }),
  joinByEmail: Type.Boolean({ description: 'Addresses of some domain may join' }),
});

export function setupRoutes(api: Api) {
  const { services } = api;

  api.read(
    {
      route: 'GET /library',
      access: 'anyone',
      summary: 'Get what a page needs to know before anyone signs in',
      responses: { 200: PublicFacts },
    },
    async (db) => {
      const emailLinks = (await findLinkServer(db)) !== undefined;
      const facts = {
        ...(await readSettings(db)),
        needsSetup: !(await hasAdmin(db)),
        emailLinks,
        joinByEmail: emailLinks && (await readMemberSettings(db)).emailDomains.length > 0,
      };
      return Value.Clean(PublicFacts, facts) as typeof facts;
    },
  );

  api.direct(
    {
      route: 'POST /setup',
      access: 'anyone',
      summary: 'Make the first admin and sign in, with the token of the set-up link',
      body: Type.Object({
        token: LinkToken,
        ...Type.Pick(MemberFields, ['name', 'card', 'email']).properties,
        password: NewPassword,
        settings: Type.Optional(LibrarySettings),
      }),
      responses: { 200: SignedIn },
      refusals: ['LINK_INVALID', 'CARD_TAKEN'],
    },
    async ({ body: { token, name, card, email, password, settings }, now }, reply) => {
      await assertLinkWorks(services.database.read, 'setup', token, now);
      const passwordHash = await passwords.hash(password);
      return signIn(services, reply, async (tx) => {
        await lockAdmins(tx);
        if (await hasAdmin(tx)) throw new Problem('LINK_INVALID');
        await redeemLink(tx, 'setup', token, now);
        if (settings) await saveSettings(tx, settings);
        const admin = { name, card, email, passwordHash, role: 'admin' } as const;
        return { id: await addMember(tx, admin, now), role: 'admin' };
      });
    },
  );
}
