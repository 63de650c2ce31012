import type { Actor } from '../../shared/api/access.ts';
import { orRefuse } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';

/** A kiosk acts in a member of staff's name, but must not see that person's own answers. */
export const requestScope = ({ id, role }: Actor) =>
  role === 'kiosk' ? `kiosk ${id}` : String(id);

export function requestRoutes(api: Api) {
  api.read('GET /requests/:key', async (_db, { actor, params: { key } }) => {
    const stored = await api.services.idempotency.find({ scope: requestScope(actor), key });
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
