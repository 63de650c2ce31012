import { newestFirst, openBackupFolders } from '../backup/folder.ts';
import { readTaken } from '../backup/turns.ts';
import { prepared } from '../db/prepared.ts';
import type { Api } from '../http/api.ts';
import type { Metrics } from './metrics.ts';

const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

/** Prepared, so that it goes the way of session look-ups and never waits behind a report. */
const probe = prepared((db) => db.selectFrom('migrations').select('version'));

export function monitoringRoutes(api: Api, metrics: Metrics) {
  const { database } = api.services;

  api.direct('GET /health', async () => ({ status: 'ok' as const }));

  api.direct('GET /ready', async () => {
    await probe(database.read, {});
    return { status: 'ready' as const };
  });

  metrics.gauge('last_backup_timestamp_seconds', 'When the newest backup was taken', async () => {
    const seen = await (await openBackupFolders(database)).list();
    const [newest] = [...seen, ...(await readTaken(database.read)).slice(0, 1)].sort(newestFirst);
    return newest ? Date.parse(newest.takenAt) / 1000 : 0;
  });

  api.download('GET /metrics', async (_call, reply) =>
    reply.type(METRICS_TYPE).send(await metrics.render()),
  );
}
