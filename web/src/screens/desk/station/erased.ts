import { get } from '../../../api/calls.ts';
import { dataOf, queries } from '../../../api/client.ts';
import { deskEntries, discard, maskEntries } from '../../../components/scans/desk-outbox.ts';
import { type DeskEntry, isRefused } from '../../../components/scans/desk-scan.ts';
import { onErasure } from '../../../components/scans/erasures.ts';
import { isForStaff } from '../../../components/scans/hand-over.ts';
import { forgetInInstructions, instructions } from '../../../components/scans/instructions.ts';
import { refreshRoster } from './roster.ts';
import { rest } from './scanning.ts';
import { station } from './station.ts';

const MAX_IDS_ASKED = 500;

const erased = new Set<number>();

const isErased = (id: unknown) => typeof id === 'number' && erased.has(id);

/** Loans, holds and scans all name their member by `memberId` and `memberName`, at any depth. */
function partsNamingMembers(value: unknown): object[] {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.values(value).flatMap(partsNamingMembers);
  return 'memberId' in value ? [value, ...inner] : inner;
}

const memberIdOf = (part: object): unknown => Reflect.get(part, 'memberId');

function withoutErased(entry: DeskEntry) {
  if (!partsNamingMembers(entry).map(memberIdOf).some(isErased)) return entry;
  const copy = structuredClone(entry);
  for (const part of partsNamingMembers(copy)) {
    if (isErased(memberIdOf(part))) Object.assign(part, { memberName: undefined });
  }
  return copy;
}

async function forget(ids: number[]) {
  for (const id of ids) {
    erased.add(id);
    forgetInInstructions(id);
  }
  if (isErased(station.get().member?.id)) rest();
  refreshRoster();
  void queries.invalidateQueries();
  await maskEntries(withoutErased);
  // A stored refusal holds their card, and nothing can be lent on that any more.
  for (const entry of deskEntries.get()) {
    if (isErased(entry.meta.memberId) && isRefused(entry) && !isForStaff(entry))
      await discard(entry);
  }
}

onErasure((id) => forget([id]));

/** Asks about everyone whom this desk names, who may have been erased on another computer. */
export async function forgetErased() {
  const named = [
    station.get().member?.id,
    ...instructions.getAll().flatMap(({ heldForId, lostById }) => [heldForId, lostById]),
    ...partsNamingMembers(deskEntries.get()).map(memberIdOf).reverse(),
  ];
  const ids = [...new Set(named)].filter((id) => typeof id === 'number' && id > 0 && !isErased(id));
  if (ids.length === 0) return;
  const asking = get('/desk/erased', { ids: ids.slice(0, MAX_IDS_ASKED).join() });
  const { memberIds } = await dataOf(asking, { retries: 0 });
  if (memberIds.length > 0) await forget(memberIds);
}
