import formBody from '@fastify/formbody';
import type { FastifyInstance } from 'fastify';
import type { Route } from '../../shared/api/route.ts';
import { assertStorable } from './validation.ts';

export const PATCH_TYPES = ['application/json-patch+json', 'application/merge-patch+json'];

/** JSON and forms. Many clients name JSON as the type of a body that they leave empty. */
export async function acceptBodies(app: FastifyInstance) {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>(
    ['application/json', ...PATCH_TYPES],
    { parseAs: 'string' },
    (request, text, done) => (text === '' ? done(null) : parseJson(request, text, done)),
  );
  await app.register(formBody);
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
    const options = { parseAs: 'buffer', bodyLimit: route.uploadBytes } as const;
    scope.addContentTypeParser('*', options, (_request, bytes, done) => done(null, bytes));
  }
  scope.addHook('preValidation', async (request) => {
    request.body ??= Buffer.alloc(0);
  });
  return scope;
}
