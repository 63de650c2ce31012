import { hasAccess } from '../../shared/api/access.ts';
import type { RouteName } from '../../shared/api/types.ts';
import type { Db } from '../db/db.ts';
import type { CallOf } from '../http/call.ts';
import type { AnyResult } from '../http/result.ts';
import { recordActions } from './record.ts';

/** Logs a write that staff or a helper made, with what its handler says that it was about. */
export async function recordWrite(tx: Db, name: RouteName, call: CallOf, result: AnyResult) {
  const { actor, params, now } = call;
  if (!hasAccess(actor, 'desk')) return;
  const target = result.location ?? pathOf(name, params as Record<string, unknown>);
  await recordActions(tx, [{ at: now, actorId: actor.id, action: name, target, ...result.event }]);
}

const pathOf = (name: RouteName, params: Record<string, unknown>) =>
  name.replace(/^\w+ /, '').replace(/:(\w+)/g, (_match, param) => String(params[param]));
