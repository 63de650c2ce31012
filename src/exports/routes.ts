import { once } from 'node:events';
import { finished, Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { EXPORT_FORMATS } from '../../shared/api/exports.ts';
import { recordActions } from '../audit/record.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { builtFile } from '../installation/files.ts';
import { checkExport, type Export, fileNameOf } from './formats.ts';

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

  api.download(
    'GET /exports/:what',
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
      if (running >= MAX_AT_ONCE) throw new Problem({ code: 'BUSY', 'retry-after': '10' });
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
