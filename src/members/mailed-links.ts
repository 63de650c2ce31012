import type { Role } from '../../shared/api/access.ts';
import { MAX_ACCOUNTS_PER_EMAIL } from '../auth/accounts.ts';
import { hoursAfter } from '../auth/lifetimes.ts';
import { createLink, findLink, redeemLink } from '../auth/links.ts';
import type { Db } from '../db/db.ts';
import { lock } from '../db/locks.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import { domainOf, hasAddress } from '../mail/address.ts';
import { findMailServer } from '../mail/settings.ts';
import { readSettings } from '../settings/library.ts';
import { selectMembers } from './queries.ts';
import { readMemberSettings } from './settings.ts';
import { mayGetLinks } from './shared-addresses.ts';

/** Where in the web app each link leads. */
const PAGES = {
  'sign-in': 'sign-in',
  'password-reset': 'reset-password',
  join: 'join',
  'confirm-email': 'confirm-email',
};

type AccountPurpose = 'sign-in' | 'password-reset';

/** From the configured address alone: a request's Host header is the caller's to forge. */
export async function linkUrl(db: Db, purpose: keyof typeof PAGES, secret: string) {
  const { publicUrl } = await readSettings(db);
  // After the #, where no proxy logs it.
  return publicUrl && `${publicUrl}/app/${PAGES[purpose]}#token=${secret}`;
}

/** The mail server, if the library also has an address for links to lead to. */
export const findLinkServer = async (db: Db) =>
  (await readSettings(db)).publicUrl ? findMailServer(db) : undefined;

const selectOwners = (db: Db, address: string) =>
  db
    .selectFrom('members')
    .select(['id', 'name', 'role', 'language', 'email'])
    .where(hasAddress('email', address));

export const selectPresentOwners = (db: Db, address: string) =>
  selectOwners(db, address).where('retired_at', 'is', null).orderBy('id');

export async function lockPresentOwners(tx: Db, address: string) {
  const owners = selectPresentOwners(tx, address);
  const members = (await owners.execute()).map(({ id }) => id);
  return lock(tx, { members }, () => owners.where(tx.oneOf('id', members)).execute());
}

/** Someone who was retired or blocked cannot start afresh with the same address. */
export async function mayJoin(db: Db, address: string): Promise<boolean> {
  const { emailDomains } = await readMemberSettings(db);
  if (!emailDomains.includes(domainOf(address))) return false;
  return !(await selectOwners(db, address).limit(1).executeTakeFirst());
}

export interface LinkRequest {
  kind: keyof typeof PAGES;
  email: string;
  invitationHash: string | null;
  /** The member who wants this address. */
  memberId: number | null;
}

/** Only the address that a member asked for last can be confirmed. */
async function lockConfirming(tx: Db, id: number) {
  const member = await lock(tx, { members: [id] }, () =>
    selectMembers(tx).where('id', '=', id).where('retired_at', 'is', null).executeTakeFirst(),
  );
  await tx
    .deleteFrom('one_time_links')
    .where('member_id', '=', id)
    .where('purpose', '=', 'confirm-email')
    .execute();
  return member;
}

/** A link for each member who has this address or, for an invitee or a newcomer, one to join. */
export async function makeLinks(tx: Db, request: LinkRequest, now: Date) {
  const { kind: asked, email, invitationHash } = request;
  if (!(await findLinkServer(tx))) return undefined;
  const make = async (purpose: keyof typeof PAGES, memberId?: number) => {
    const expiresAt = hoursAfter(now, 1);
    const secret = await createLink(tx, { purpose, memberId, email, invitationHash, expiresAt });
    return String(await linkUrl(tx, purpose, secret));
  };
  if (request.memberId !== null) {
    const member = await lockConfirming(tx, request.memberId);
    if (!member) return undefined;
    const links = [{ name: member.name, url: await make(asked, member.id) }];
    return { kind: asked, to: email, language: member.language, links };
  }
  const owners = invitationHash
    ? []
    : (await lockPresentOwners(tx, email)).slice(0, MAX_ACCOUNTS_PER_EMAIL);
  const links = [];
  for (const owner of owners) {
    if (await mayGetLinks(tx, owner))
      links.push({ name: owner.name, url: await make(asked, owner.id) });
  }
  const [first] = owners;
  if (first && links.length === 0) return undefined;
  // To the address on record: one that only compares equal to it may be someone else's.
  if (first) return { kind: asked, to: String(first.email), language: first.language, links };
  if (!invitationHash && !(await mayJoin(tx, email))) return undefined;
  links.push({ name: '', url: await make('join') });
  return { kind: 'join' as const, to: email, language: null, links };
}

/** Asked again when a link is used, since roles and addresses may have changed on its way. */
async function admitByLink(db: Db, owner: { id: number; role: Role } | undefined) {
  if (owner && (await mayGetLinks(db, owner))) return owner;
  throw new Problem('LINK_INVALID');
}

/** The address that a link was mailed to, if the link would work now. */
export async function checkLink(
  db: Db,
  purpose: AccountPurpose | 'confirm-email',
  secret: string,
  now: Date,
) {
  const link = orRefuse(await findLink(db, purpose, secret, now), 'LINK_INVALID');
  const email = String(link.email);
  if (purpose !== 'confirm-email') {
    const owner = selectPresentOwners(db, email).where('id', '=', link.memberId);
    await admitByLink(db, await owner.executeTakeFirst());
  }
  return { email };
}

/** Uses a link up. It works only while its member still has the address that it was sent to. */
export async function redeemAccountLink(
  tx: Db,
  purpose: AccountPurpose,
  secret: string,
  now: Date,
) {
  const { memberId, email } = orRefuse(await findLink(tx, purpose, secret, now), 'LINK_INVALID');
  const owner = (await lockPresentOwners(tx, String(email))).find(({ id }) => id === memberId);
  await redeemLink(tx, purpose, secret, now);
  return admitByLink(tx, owner);
}
