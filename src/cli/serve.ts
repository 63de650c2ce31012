import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { createSecureContext } from 'node:tls';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { defaultFolder } from '../backup/folder.ts';
import { failure } from '../errors/explain.ts';
import { LOG_LEVELS, type LogLevel } from '../server/log-levels.ts';
import { whenDatabaseAnswers } from './database-wait.ts';
import { type LibraryOptions, libraryOption } from './library-option.ts';

export interface ListenOptions {
  port: number;
  host: string;
  tlsCert?: string;
  tlsKey?: string;
  trustProxy?: string;
  logLevel?: LogLevel;
  /** In place of standard error. */
  log?: Writable;
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  }
  return Number(text);
}

export const withListenOptions = (command: Command) =>
  command
    .option('--port <number>', '0 takes a free port', parsePort, 8080)
    .option('--host <address>', '0.0.0.0 lets other computers in', '127.0.0.1')
    .option('--tls-cert <file>', 'serve HTTPS with this PEM certificate')
    .option('--tls-key <file>', "the certificate's PEM key")
    .addOption(
      new Option('--trust-proxy [addresses]', 'believe X-Forwarded-* from these').preset(
        'loopback',
      ),
    )
    .addOption(
      new Option('--log-level <level>', 'debug adds a line for each request')
        .choices(LOG_LEVELS)
        .env('LENDONCE_LOG_LEVEL')
        .default('info'),
    );

export function readTls({ tlsCert, tlsKey }: ListenOptions) {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new Error('--tls-cert and --tls-key go together.');
  const files = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) };
  try {
    createSecureContext(files);
  } catch (error) {
    throw failure(
      `${tlsCert} and ${tlsKey} are not a PEM certificate and its unencrypted key.`,
      error,
    );
  }
  return files;
}

async function start(options: ListenOptions & LibraryOptions) {
  // Loaded here, so that the other commands start without it.
  const { startServer } = await import('../server/server.ts');
  return startServer({ ...options, tls: readTls(options) }).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${options.port} is in use. Choose another with --port.`);
  });
}

/** Serves until the process is told to stop. `ready` may print more. */
export async function serve(options: ListenOptions & LibraryOptions, ready?: () => void) {
  const stop = new AbortController();
  const stopped = once(stop.signal, 'abort');
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  // A log on a full disk, or one whose reader has gone, must not end the server.
  for (const output of [process.stdout, process.stderr]) output.on('error', () => {});
  const server = await whenDatabaseAnswers(() => start(options), stop.signal);
  if (!server) return;

  const lines = [
    `Lendonce is ready at ${server.url}`,
    `Data: ${server.services.database.description}`,
  ];
  if (server.setupLink) lines.push(`Set up the library here (works once): ${server.setupLink}`);
  const backups = defaultFolder(options.db);
  if (server.setupLink && existsSync(backups))
    lines.push(`If a library was here before, its backups are in ${backups}`);
  console.log(lines.join('\n'));
  ready?.();
  await stopped;
  await server.close();
}

export function serveCommand(program: Command) {
  withListenOptions(program.command('serve').description('run the library'))
    .addOption(libraryOption())
    .action((options) => serve(options));
}
