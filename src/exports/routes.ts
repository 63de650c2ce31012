import { finished, Readable } from 'node:stream';
import { EXPORT_FORMATS } from '../../shared/api/exports.ts';
import { recordActions } from '../audit/record.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { startWorker } from '../jobs/worker.ts';
import type { work } from './exports.worker.ts';
import { checkExport, type Export, fileNameOf } from './formats.ts';

/** Enough for every kind of file at once. Each has a thread and a connection. */
const MAX_AT_ONCE = 6;

export function exportRoutes(api: Api) {
  const { database } = api.services;
  let running = 0;

  api.download(
    'GET /exports/:what',
    async ({ params: { what }, query: { format = 'csv', branch }, actor, now }, reply) => {
      const wanted: Export = { what, format, branch };
      checkExport(wanted);
      const action = {
        action: 'GET /exports/:what',
        target: `/exports/${what}`,
        details: { format },
      };
      await database.transaction((tx) =>
        recordActions(tx, [{ ...action, at: now, actorId: actor.id }]),
      );
      if (running >= MAX_AT_ONCE) throw new Problem('BUSY', { 'retry-after': '10' });
      running++;
      const worker = startWorker<typeof work>('exports');
      // An error breaks the download off, so that half a file never passes for a whole one.
      const file = Readable.from(worker.stream(database.locationToOpen(), wanted), {
        objectMode: false,
      });
      finished(reply.raw, () => {
        running--;
        void worker.end();
      });
      return reply
        .type(EXPORT_FORMATS[format].type)
        .header('content-disposition', `attachment; filename="${fileNameOf(wanted)}"`)
        .send(file);
    },
  );
}
