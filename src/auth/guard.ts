import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hasAccess } from '../../shared/api/access.ts';
import { Problem } from '../errors/problem.ts';
import type { Services } from '../http/services.ts';
import { csrfTokenOf, readCookie } from './cookie.ts';
import { actorFinder } from './credentials.ts';

const isRead = ({ method }: FastifyRequest) => method === 'GET' || method === 'HEAD';

const isForm = ({ headers }: FastifyRequest) =>
  /^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '');

/** Other schemes belong to a proxy in front, such as one that asks for a shared password. */
const bearerToken = ({ headers }: FastifyRequest) =>
  /^Bearer\b\s*(.*)/i.exec(headers.authorization ?? '')?.[1];

export const unauthenticated = () =>
  new Problem('UNAUTHENTICATED', { 'www-authenticate': 'Bearer' });

/** Holds every declared route to its `access`, before its body is read: who, CSRF, role. */
export function guardRoutes(app: FastifyInstance, { database, clock }: Services) {
  const findActor = actorFinder(database.read, clock);
  const awaitingFormToken = new WeakSet<FastifyRequest>();
  app.decorateRequest('actor', undefined);

  app.addHook('onRequest', async (request) => {
    const { route } = request.routeOptions.config;
    if (!route) return;
    const token = bearerToken(request);
    const cookie = readCookie(request);
    if (token !== undefined) request.actor = await findActor(token, 'bearer');
    else if (cookie) request.actor = await findActor(cookie, 'cookie');

    const { actor } = request;
    if (!actor && (token !== undefined || route.access !== 'anyone')) throw unauthenticated();
    if (token === undefined && !isRead(request)) {
      const sent = request.headers['x-csrf-token'];
      const mayBeInForm = sent === undefined && isForm(request) && !route.uploadBytes;
      if (mayBeInForm) awaitingFormToken.add(request);
      else assertCsrf(cookie, sent);
    }
    if (actor && route.access !== 'anyone' && !hasAccess(actor, route.access)) {
      throw new Problem('FORBIDDEN');
    }
  });

  app.addHook('preValidation', (request, _reply, done) => {
    if (isForm(request) && !Buffer.isBuffer(request.body)) {
      // Out of the fingerprint too: a retry after a new sign-in has another token.
      const { _csrf, ...fields } = (request.body ?? {}) as Record<string, unknown>;
      request.body = fields;
      if (awaitingFormToken.has(request)) assertCsrf(readCookie(request), _csrf);
    }
    done();
  });
}

function assertCsrf(cookie: string | undefined, sent: unknown): void {
  if (cookie && typeof sent === 'string') {
    const expected = Buffer.from(csrfTokenOf(cookie));
    const actual = Buffer.from(sent);
    if (expected.length === actual.length && timingSafeEqual(expected, actual)) return;
  }
  throw new Problem('CSRF_INVALID');
}
