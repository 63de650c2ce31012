import { once } from 'node:events';
import { finished, Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { Type } from '@sinclair/typebox';
import { recordActions } from '../audit/record.ts';
import { builtFile } from '../db/built-files.ts';
import type { Api } from '../http/api.ts';
import { Problem } from '../http/problem.ts';
import { OneOf } from '../http/schemas.ts';
import {
  checkExport,
  EXPORT_FORMATS,
  EXPORTED,
  type Export,
  FORMAT_NAMES,
  fileNameOf,
} from './formats.ts';

/** Enough for every kind of file at once. Each has a thread and a connection. */
const MAX_AT_ONCE = 6;

/** An error breaks the download off, so that half a file never passes for a whole one. */
async function* outputOf(worker: Worker) {
  const ended = once(worker, 'exit').then(
    () => undefined,
    (error: unknown) => error,
  );
  yield* worker.stdout;
  const failure = await ended;
  if (failure) throw failure;
}

export function exportRoutes(api: Api) {
  const { database } = api.services;
  let running = 0;

  api.direct(
    {
      route: 'GET /exports/:what',
      access: 'staff',
      summary: 'Download the catalogue, the members, the loans or the holds',
      params: Type.Object({ what: OneOf(EXPORTED) }),
      query: Type.Object({ format: Type.Optional(OneOf(FORMAT_NAMES)) }),
      responses: { 200: Object.values(EXPORT_FORMATS).map(({ type }) => type) },
    },
    async ({ params: { what }, query: { format = 'csv' }, actor, now }, reply) => {
      const wanted: Export = { what, format };
      checkExport(wanted);
      const action = {
        action: 'GET /exports/:what',
        target: `/exports/${what}`,
        details: { format },
      };
      await database.transaction((tx) =>
        recordActions(tx, [{ ...action, at: now, actorId: actor.id }]),
      );
      if (running >= MAX_AT_ONCE) throw new Problem('BUSY', {}, { 'retry-after': '10' });
      const workerData = { ...wanted, location: database.locationToOpen() };
      running++;
      const worker = new Worker(builtFile('exports.worker.js'), { workerData, stdout: true });
      const file = Readable.from(outputOf(worker), { objectMode: false });
      finished(reply.raw, () => {
        running--;
        void worker.on('error', () => {}).terminate();
      });
      return reply
        .type(EXPORT_FORMATS[format].type)
        .header('content-disposition', `attachment; filename="${fileNameOf(wanted)}"`)
        .send(file);
    },
  );
}
