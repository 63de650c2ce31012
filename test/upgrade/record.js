// Records a release's library and its answers: node test/upgrade/record.js BUILT_CHECKOUT FOLDER
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { SMTPServer } from 'smtp-server';
import { createServer, createServerModuleRunner } from 'vite';
import { writeDump, writeLines } from './dump.js';
import { ask, liveIn, OPENED_AT, QUESTIONS, RECORDED_AT } from './story.js';

const [release, folder] = process.argv.slice(2).map((path) => resolve(path));
const scratch = mkdtempSync(join(tmpdir(), 'lendonce-record-'));
const [db, backup] = [join(scratch, 'library.db'), join(scratch, 'backup.db')];
const vite = await createServer({
  root: release,
  configFile: false,
  cacheDir: scratch,
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
  ssr: { resolve: { conditions: ['lendonce-source', 'node'] } },
});
const runner = createServerModuleRunner(vite.environments.ssr, { hmr: false });
const { startServer } = await runner.import('/src/server/server.ts');
const { Caller } = await runner.import('/test/support/caller.ts');
const { startPostgres } = await runner.import('/test/support/postgres-server.ts');
const lendonce = (args, input) =>
  execFileSync(process.execPath, [join(release, 'dist/lendonce.js'), ...args.split(' ')], {
    input,
  });

function tablesOf(file) {
  const connection = new Sqlite(file);
  const names = connection.prepare('select name from sqlite_schema where rootpage and type = ?');
  const rowsOf = (name) => connection.prepare(`select * from ${name} order by 1`).all();
  const tables = names
    .pluck()
    .all('table')
    .map((name) => [name, rowsOf(name)]);
  connection.close();
  return Object.fromEntries(tables);
}

/** PostgreSQL has the same rows, but a search index of its own. */
async function postgresSearchIndex() {
  const postgres = await startPostgres();
  lendonce(`restore ${backup} --db ${postgres.url}`);
  const client = new pg.Client(postgres.url);
  await client.connect();
  const tables = {};
  const names = await client.query("select tablename from pg_tables where tablename ~ '_search'");
  for (const { tablename } of names.rows) {
    tables[tablename] = (await client.query(`select * from ${tablename} order by 1`)).rows;
  }
  await client.end();
  await postgres.stop();
  return tables;
}

// Leaves one member's mail waiting, and fails another's.
const REFUSALS = { 'cy@school.example': 451, 'di@school.example': 550 };
const smtp = new SMTPServer({
  disabledCommands: ['STARTTLS', 'AUTH'],
  disableReverseLookup: true,
  onRcptTo: ({ address }, _session, done) =>
    done(REFUSALS[address] && Object.assign(new Error('No'), { responseCode: REFUSALS[address] })),
  onData: (stream, _session, done) => stream.resume().on('end', done),
}).listen(0, '127.0.0.1');
await once(smtp, 'listening');
const { port } = smtp.address();

let now = OPENED_AT;
const start = () =>
  startServer({
    db,
    host: '127.0.0.1',
    port: 0,
    logLevel: 'error',
    lookup: {},
    clock: () => new Date(now),
  });
const callersAt = ({ url }, credentials) =>
  Object.fromEntries(Object.entries(credentials).map(([who, own]) => [who, new Caller(url, own)]));

lendonce(
  `user add --db ${db} --card ADMIN --name Admin --role admin --password-stdin`,
  'sample password',
);
const token = `${lendonce(`token create --db ${db} --card ADMIN`)}`.trim();
const credentials = {
  admin: { authorization: `Bearer ${token}` },
  ada: {},
  browser: {},
  stranger: {},
};
let server = await start();
await liveIn(callersAt(server, credentials), {
  setTime: (instant) => (now = instant),
  runTasks: () => server.tasks.run().then(() => server.tasks.run()),
  mailSettings: { host: '127.0.0.1', port, security: 'none', from: 'desk@library.example' },
});
await server.close();

const tables = tablesOf(db);
lendonce(`backup ${backup} --db ${db}`);
const differs = ([name, rows]) => !isDeepStrictEqual(rows, tables[name]);
const changes = Object.fromEntries(Object.entries(tablesOf(backup)).filter(differs));
writeDump(join(folder, 'backup-changes.ndjson'), changes);
writeDump(join(folder, 'sqlite.ndjson'), tables);
writeDump(join(folder, 'postgres-search.ndjson'), await postgresSearchIndex());

server = await start();
const lines = [{ now: RECORDED_AT, credentials: structuredClone(credentials) }];
const callers = callersAt(server, credentials);
for (const request of QUESTIONS) {
  const { status, headers, body, text } = await ask(callers, request);
  const isReplayed = headers['idempotent-replayed'] === 'true';
  lines.push({ request, status, ...(isReplayed ? { replayed: text } : { body }) });
}
writeLines(join(folder, 'answers.ndjson'), lines);
await Promise.all([server.close(), vite.close(), smtp.close()]);
rmSync(scratch, { recursive: true });
