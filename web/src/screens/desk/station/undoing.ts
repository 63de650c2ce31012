import { newKey } from '@lendonce/client';
import {
  deskOutbox,
  discard,
  undoIfRequested,
  undoRequests,
} from '../../../components/scans/desk-outbox.ts';
import { type DeskEntry, isPending, isUnresolved } from '../../../components/scans/desk-scan.ts';
import { inTurn } from '../../../ui/scanner/turns.ts';
import { answered, show } from './sending.ts';
import { change, type Remark, remark, station } from './station.ts';
import { canUndo, changedLoan, changedNothing, scansToUndo, undoOf } from './undo-rules.ts';

/** Drops a scan that has not left yet. Any other is reversed once its answer is known. */
async function requestUndo(scan: DeskEntry) {
  if (isPending(scan) && !scan.triedAt && (await discard(scan))) return;
  undoRequests.set(scan.key, undoRequests.get(scan.key) ?? newKey());
  if (!isPending(scan)) await undoIfRequested(scan);
}

/** Resolves when the scan is sure to have no effect, or else to the entry that says why it may. */
async function obstacleTo({ id }: DeskEntry): Promise<DeskEntry | undefined> {
  const outbox = await deskOutbox();
  const scan = await outbox.settled(id);
  if (!scan) return undefined;
  await undoIfRequested(scan);
  if (!changedLoan(scan)) return changedNothing(scan) ? undefined : scan;
  const undo = undoOf(scan, outbox.entries());
  const answer = undo && (await outbox.settled(undo.id));
  return answer?.state === 'sent' ? undefined : (answer ?? scan);
}

async function reportOn(scans: DeskEntry[], code: string) {
  const undoing: Remark = { kind: 'undoing', code };
  change({ latest: undoing });
  const obstacle = (await Promise.all(scans.map(obstacleTo))).find(Boolean);
  if (station.get().latest !== undoing) return;
  if (obstacle) show(obstacle);
  else remark({ kind: 'takenBack', code, scans: scans.length });
}

export async function undo(id: number) {
  // Waiting a little puts the undo ahead of the next scan.
  const entry = await answered(id);
  const entries = (await deskOutbox()).entries();
  const scans = entry ? scansToUndo(entry, entries) : [];
  if (!entry || scans.length === 0 || !(canUndo(entry, entries) || isUnresolved(entry))) {
    if (entry && !changedNothing(entry))
      return remark({ kind: 'cannotUndo', code: entry.meta.label });
    return remark({ kind: 'nothingToUndo' });
  }
  for (const scan of scans) await requestUndo(scan);
  void reportOn(scans, entry.meta.label);
}

/** Takes its turn after the scans before it, so it finds the last of them, however slow that is. */
export const undoLatest = () =>
  inTurn(() => {
    const { latest } = station.get();
    if (latest?.kind === 'entry') return undo(latest.id);
    if (latest?.kind === 'undoing' || latest?.kind === 'takenBack') return;
    if (latest?.kind !== 'member') return remark({ kind: 'nothingToUndo' });
    change({ member: undefined });
    remark({ kind: 'takenBack', code: latest.member.name, scans: 1 });
  });
