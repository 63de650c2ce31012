import assert from 'node:assert';
import type { FastifyRequest } from 'fastify';
import type { Actor } from '../../shared/api/access.ts';
import { digest } from '../auth/secret-tokens.ts';
import { orRefuse } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';

/** A kiosk acts in a member of staff's name, but must not see that person's own answers. */
const actorScope = ({ id, role }: Actor) => (role === 'kiosk' ? `kiosk ${id}` : String(id));

/** Whose key a write has. A newcomer is nobody yet, so that key belongs to the invitation. */
export function requestScope({ actor, body, routeOptions }: FastifyRequest) {
  if (routeOptions.config.route?.name === 'POST /join') return `join ${digest(Object(body).token)}`;
  assert(actor);
  return actorScope(actor);
}

export function requestRoutes(api: Api) {
  api.read('GET /requests/:key', async (_db, { actor, params: { key } }) => {
    const stored = await api.services.idempotency.find({ scope: actorScope(actor), key });
    const { status, headers, body } = orRefuse(stored, 'REQUEST_NOT_FOUND');
    return { key, status, headers, body: JSON.parse(Buffer.from(body).toString() || 'null') };
  });

  // Storing this answer under the key is all that it takes: the other write is then a key conflict.
  api.command(
    'POST /requests/cancel',
    { run: async () => undefined },
    { toCommand: () => ({}), present: () => ({}) },
  );
}
