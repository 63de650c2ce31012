import type { AddressInfo } from 'node:net';
import { adoptBackup } from '../backup/after-restore.ts';
import { openLibrary } from '../backup/open-library.ts';
import { assertWritable } from '../db/writable.ts';
import { renewSetupLink } from '../setup/routes.ts';
import { type AppOptions, createApp } from './app.ts';

export interface ServerOptions extends AppOptions {
  /** A SQLite file or a `postgres://` URL. */
  db: string;
  host: string;
  port: number;
}

/** Migrates, listens, and starts the background tasks. */
export async function startServer(options: ServerOptions) {
  const database = await openLibrary(options.db);
  const { app, services, tasks } = await createApp(database, options);

  /** Finishes the requests that were accepted. */
  async function close() {
    await Promise.all([app.close(), tasks.stop()]);
    await database.close();
  }

  try {
    await assertWritable(database);
    await adoptBackup(database, services.clock());
    await services.clockStatus();
    await app.listen({ host: options.host, port: options.port });
    const { port } = app.server.address() as AddressInfo;
    const url = `${options.tls ? 'https' : 'http'}://${browsableHost(options.host)}:${port}`;
    // After listening, so that a start that fails does not end a running server's link.
    const setupToken = await renewSetupLink(services);
    // After the #, where no proxy logs it.
    const setupLink = setupToken && `${url}/app/setup#token=${setupToken}`;
    void tasks.run();
    return { url, setupLink, services, tasks, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function browsableHost(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return host.includes(':') ? `[${host}]` : host;
}
