import { chownSync, copyFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/db/database.ts';
import { isDatabaseAway } from '../../src/db/errors.ts';
import { withMaintenance } from '../../src/db/maintenance.ts';
import { poolSizes } from '../../src/db/postgres-pools.ts';
import { makeCertificate } from '../support/certificate.ts';
import { lendonce } from '../support/command-line.ts';
import { describePostgres, emptyDatabase, scratchFolder } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { freePort } from '../support/programs.ts';

test('the pools share the limit, or half of the free slots', () => {
  const total = (...given) => Object.values(poolSizes(...given)).reduce((a, b) => a + b);
  expect([3, 4, 10, 99].map((limit) => total(limit, 0))).toEqual([3, 4, 10, 34]);
  expect([1, 22, 97].map((free) => total(undefined, free))).toEqual([3, 11, 34]);
  expect(poolSizes(34, 0)).toEqual({ writes: 20, lookups: 4, reads: 6, snapshots: 4 });
});

describePostgres('connecting', () => {
  let server;
  const at = (user, query = '', database = 'postgres', host = '127.0.0.1') =>
    `postgres://${user}@${host}:${new URL(server.url).port}/${database}?${query}`;

  async function run(sql, url = server.url) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  beforeAll(async () => {
    server = await startPostgres(['fsync = off']);
    await run(`create role tls_only login; create role plain_only login;
      create role guarded login password 'right'`);
    const rules = `hostssl all tls_only 127.0.0.1/32 trust
      hostnossl all plain_only 127.0.0.1/32 trust
      host all guarded 127.0.0.1/32 scram-sha-256
      host all postgres,small 127.0.0.1/32 trust`;
    writeFileSync(join(server.dataFolder, 'pg_hba.conf'), `${rules}\n`);
    await run('select pg_reload_conf()');
  }, 90_000);
  afterAll(() => server.stop());

  /** Whether the connection is encrypted, or why there is none. */
  const tried = (url) =>
    withMaintenance(url, async ({ read }) => {
      const sql = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
      return (await read.query({ sql })).rows[0].ssl;
    }).catch((error) => (isDatabaseAway(error) ? 'away' : error.message));

  test('each sslmode means what it means in libpq', { timeout: 90_000 }, async () => {
    expect(await tried(at('postgres', 'sslmode=prefer'))).toBe(false);
    expect(await tried(at('postgres', 'sslmode=require'))).toMatch('does not support SSL');

    const [own, other] = [makeCertificate(), makeCertificate()];
    const { uid, gid } = statSync(server.dataFolder);
    for (const [from, name] of [
      [own.cert, 'server.crt'],
      [own.key, 'server.key'],
    ]) {
      copyFileSync(from, join(server.dataFolder, name));
      chownSync(join(server.dataFolder, name), uid, gid);
    }
    await run('alter system set ssl = on');
    await run('select pg_reload_conf()');
    await expect.poll(() => tried(at('postgres')), { timeout: 10_000 }).toBe(true);

    const refused = (text) => expect.stringMatching(text);
    const [trusted, untrusted] = [own, other].map(({ cert }) => `sslrootcert=${cert}`);
    const byName = (query) => at('postgres', query, 'postgres', 'localhost');
    const cases = [
      [at('postgres', 'sslmode=disable'), false],
      [at('tls_only', 'sslmode=disable'), refused('pg_hba.conf')],
      [at('postgres', 'sslmode=allow'), false],
      [at('tls_only', 'sslmode=allow'), true],
      [at('plain_only', 'sslmode=prefer'), false],
      [at('postgres', 'sslmode=require'), true],
      [at('plain_only', 'sslmode=require'), refused('pg_hba.conf')],
      [at('postgres', `sslmode=require&${untrusted}`), refused('certificate.*sslrootcert')],
      [at('postgres', 'sslmode=verify-ca'), refused('needs a root certificate')],
      [at('postgres', `sslmode=verify-ca&${untrusted}`), refused('certificate')],
      [byName(`sslmode=verify-ca&${trusted}`), true],
      [byName(`sslmode=verify-full&${trusted}`), refused('does not match')],
      [at('postgres', `sslmode=verify-full&${trusted}`), true],
      [at('postgres', 'sslmode=verify-full'), refused('self.signed')],
      [at('postgres', 'sslrootcert=system'), refused('self.signed')],
      [at('postgres', 'sslmode=required'), refused('must be one of')],
    ];
    for (const [url, expected] of cases) expect(await tried(url), url).toEqual(expected);
  });

  test('only a server that is away is waited for', async () => {
    expect(await tried(at('guarded:right'))).toBeTypeOf('boolean');
    expect(await tried(at('guarded:wrong'))).toMatch(/^Cannot use .*authentication failed[^;\n]*$/);
    expect(await tried(at('guarded'))).toMatch('password');
    expect(await tried(at('postgres', '', 'absent'))).toMatch('"absent" does not exist');
    expect(await tried(`postgres://postgres@127.0.0.1:${await freePort()}/postgres`)).toBe('away');
  });

  test('a database that is not UTF-8 is refused, and its library can move', {
    timeout: 90_000,
  }, async () => {
    await run("create database latin encoding 'LATIN1' template template0");
    const old = at('postgres', '', 'latin');
    await withMaintenance(old, (database) => database.migrate(6));
    await run(
      `insert into settings (section, document) values ('library', '{"libraryName":"Bücherei"}')`,
      old,
    );
    const { stderr } = await lendonce(['serve', '--port', '0', '--db', old]);
    expect(stderr).toMatch(/^lendonce: .*LATIN1.*createdb.*lendonce backup.*\n$/);

    const [file, moved] = [join(scratchFolder(), 'backup.db'), await emptyDatabase('postgres')];
    expect((await lendonce(['backup', file, '--db', old])).stdout).toMatch('verified');
    expect((await lendonce(['restore', file, '--force', '--db', old])).stderr).toMatch('LATIN1');
    expect((await lendonce(['restore', file, '--db', moved])).stdout).toMatch('Restored');
    expect(JSON.stringify(await run('select document from settings', moved))).toMatch('Bücherei');
  });

  test("the default leaves half of a role's slots free", async () => {
    await run('create role small login connection limit 12');
    await run('create database small owner small');
    const database = await openDatabase(at('small', '', 'small'));
    onTestFinished(() => database.close());
    const pause = { sql: 'select pg_sleep(0.02)' };
    const crowd = Array.from({ length: 12 }, () => [
      database.transaction((tx) => tx.query(pause)),
      database.longRead((db) => db.query(pause)),
      database.read.query(pause),
      database.driver.query({ ...pause, name: 'pause' }),
    ]);
    await Promise.all(crowd.flat());
    const used = await run("select 1 from pg_stat_activity where usename = 'small'");
    expect(used).toHaveLength(6);
  });

  test('three connections serve a busy library', { timeout: 90_000 }, async () => {
    const db = `${await emptyDatabase('postgres')}&connection_limit=3`;
    const library = await startLibrary('postgres', { db });
    expect(library.services.database.location).toBe(db);
    const { admin } = library;
    const member = await library.member();
    const journey = async (_, n) => {
      const { id } = (await admin.post('/books', { title: `Book ${n}` })).body;
      const lent = await admin.post('/loans', { bookId: id }, { key: `lend-${n}` });
      const others = await Promise.all([
        member.post('/loans', { bookId: id }),
        admin.get('/groups'),
        admin.get('/titles?q=Book'),
      ]);
      const returned = await admin.post(`/loans/${lent.body.id}/return`);
      return [lent, ...others, returned].map(({ status }) => status);
    };
    await admin.patch('/rules/default', { maxLoans: 50 });
    const exported = admin.get('/exports/catalogue');
    const statuses = await Promise.all(Array.from({ length: 20 }, journey));
    expect(statuses).toEqual(Array(20).fill([201, 409, 200, 200, 200]));
    expect((await exported).status).toBe(200);
  });
});
