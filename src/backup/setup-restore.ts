import { createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { MAX_BACKUP_BYTES } from '../../shared/api/backups.ts';
import { assertLinkWorks } from '../auth/links.ts';
import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { logOf } from '../http/request-log.ts';
import { runInWorker } from '../jobs/worker.ts';
import { isEmpty } from './contents.ts';
import { asRefusal } from './failure.ts';
import { withScratchFile } from './partial-file.ts';
import type { restoreBackup } from './restore.ts';

async function receive(upload: IncomingMessage, file: string) {
  async function* counted() {
    let bytes = 0;
    // Left open at a failure, so that the reason can still be sent.
    for await (const chunk of upload.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > MAX_BACKUP_BYTES) throw new Problem('BODY_TOO_LARGE');
      yield chunk;
    }
  }
  await pipeline(counted, createWriteStream(file, { flags: 'wx', mode: 0o600 }));
}

export function setupRestoreRoute(api: Api) {
  const { database, clock } = api.services;
  const { location, read } = database;
  const oneAtATime = pLimit(1);

  api.direct('POST /setup/restore', async ({ headers, now }, reply) => {
    await assertLinkWorks(read, 'setup', String(headers['setup-token']), now);
    if (Number(headers['content-length']) > MAX_BACKUP_BYTES) throw new Problem('BODY_TOO_LARGE');
    if (!(await isEmpty(read))) throw new Problem('LIBRARY_NOT_EMPTY');
    try {
      const { contents } = await withScratchFile(location, async (file) => {
        await receive(reply.request.raw, file);
        // The connection is rightly silent while a large library is loaded.
        reply.raw.setTimeout(0);
        const restoration = { file, location, force: false, now: clock() };
        return oneAtATime(() =>
          runInWorker<typeof restoreBackup>('restore', [restoration], { inOwnProcess: true }),
        );
      });
      logOf(reply.request).info(contents, 'library restored');
      return contents;
    } catch (err) {
      if (err instanceof Problem) throw err;
      logOf(reply.request).error({ err }, 'restore failed');
      throw new Problem(asRefusal('RESTORE_FAILED', err));
    }
  });
}
