import { parse as parseForm } from 'node:querystring';
import type { FastifyBodyParser, FastifyInstance } from 'fastify';
import type { Route } from '../../shared/api/route.ts';
import { Problem } from '../errors/problem.ts';
import type { BodySize } from './body-limits.ts';
import { assertFormFits, assertJsonFits } from './parsed-size.ts';
import { assertStorable } from './validation.ts';

export const PATCH_TYPES = ['application/json-patch+json', 'application/merge-patch+json'];

/** Parses only what is within its route's limits. */
function bounded(
  assertFits: (text: string, limits: BodySize) => void,
  parse: FastifyBodyParser<string>,
): FastifyBodyParser<string> {
  return (request, text, done) => {
    const { route } = request.routeOptions.config;
    // Many clients name JSON as the type of a body that they leave empty.
    if (!route || text === '') return done(null);
    try {
      assertFits(text, route.bodyLimits);
    } catch (error) {
      return done(error instanceof Error ? error : new Error(String(error)));
    }
    parse(request, text, done);
  };
}

/** JSON and forms. */
export function acceptBodies(app: FastifyInstance) {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    ['application/json', ...PATCH_TYPES],
    { parseAs: 'string' },
    bounded(assertJsonFits, parseJson),
  );
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    bounded(assertFormFits, (_request, text, done) =>
      done(null, parseForm(text, '&', '=', { maxKeys: 0 })),
    ),
  );
}

/** Fastify would first read the body of a request that no route takes. */
export function refuseUnknownRoutes(app: FastifyInstance) {
  app.addHook('onRequest', (request, _reply, done) =>
    done(request.is404 ? new Problem('NOT_FOUND') : undefined),
  );
}

export function refuseUnstorableInput(app: FastifyInstance) {
  app.addHook('preValidation', (request, _reply, done) => {
    assertStorable(request.body);
    if (request.url.includes('%')) assertStorable([request.params, request.query]);
    done();
  });
}

export function acceptUploads(scope: FastifyInstance, route: Route): FastifyInstance {
  scope.removeAllContentTypeParsers();
  if (route.isStreamed) scope.addContentTypeParser('*', (_request, _unread, done) => done(null));
  else {
    const options = { parseAs: 'buffer' } as const;
    scope.addContentTypeParser('*', options, (_request, bytes, done) => done(null, bytes));
  }
  scope.addHook('preValidation', async (request) => {
    request.body ??= Buffer.alloc(0);
  });
  return scope;
}
