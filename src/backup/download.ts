import { open } from 'node:fs/promises';
import { finished } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';
import pLimit from 'p-limit';
import { BACKUP_TYPE } from '../../shared/api/backups.ts';
import { recordActions } from '../audit/record.ts';
import { orRefuse, Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import type { CallOf } from '../http/call.ts';
import { asRefusal } from './failure.ts';
import { backUpTo, openBackupFolders, timeInName } from './folder.ts';
import { withScratchFile } from './partial-file.ts';

/** Resolves once the file is closed, so that it can be deleted on Windows too. */
async function sendFile(reply: FastifyReply, file: string, name: string) {
  const handle = await open(file);
  const { size } = await handle.stat();
  const stream = handle.createReadStream();
  reply
    .type(BACKUP_TYPE)
    .header('content-length', size)
    .header('content-disposition', `attachment; filename="${name}"`)
    .send(stream);
  await finished(reply.raw).catch(() => {});
  await handle.close();
}

export function downloadRoutes(api: Api) {
  const { database } = api.services;
  const oneAtATime = pLimit(1);

  /** A library that can no longer be written to is the one that most needs saving. */
  const record = (action: string, { actor, now }: CallOf) =>
    database
      .transaction((tx) => recordActions(tx, [{ at: now, actorId: actor.id, action }]))
      .catch((err) => api.app.log.warn({ err }, 'a download of a backup was not recorded'));

  async function take(file: string, { raw: response, log }: FastifyReply) {
    const abandoned = new AbortController();
    if (response.closed) abandoned.abort();
    // The connection is rightly silent until the copy is made.
    response.setTimeout(0).once('close', () => abandoned.abort());
    try {
      await oneAtATime(() => backUpTo(file, database, abandoned.signal));
    } catch (err) {
      if (!abandoned.signal.aborted) log.error({ err }, 'backup failed');
      throw new Problem(asRefusal('BACKUP_FAILED', err), { 'retry-after': '60' });
    }
    response.setTimeout(api.app.server.timeout);
  }

  api.download('GET /backup', async (call, reply) => {
    await record('GET /backup', call);
    await withScratchFile(database.location, async (file) => {
      await take(file, reply);
      await sendFile(reply, file, `lendonce-${timeInName(call.now)}.db`);
    });
    return reply;
  });

  api.download('GET /backups/:name', async (call, reply) => {
    const stored = await (await openBackupFolders(database)).list();
    const found = stored.find(({ name }) => name === call.params.name);
    const { file, name } = orRefuse(found, 'BACKUP_NOT_FOUND');
    await record('GET /backups/:name', call);
    await sendFile(reply, file, name);
    return reply;
  });
}
