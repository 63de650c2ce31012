import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import pg, { type ClientConfig } from 'pg';
import { MIN_CONNECTIONS } from './postgres-pools.ts';

/** Kept from `pg`, which takes nearly every `sslmode` for `verify-full`. */
const OURS = /^(ssl\w*|uselibpqcompat|connection_limit)=/;

/** For each of libpq's modes: whether to use TLS, in the order of the tries. */
const TRIES = new Map([
  ['disable', [false]],
  ['allow', [false, true]],
  ['prefer', [true, false]],
  ['require', [true]],
  ['verify-ca', [true]],
  ['verify-full', [true]],
]);

/** What `pg` also takes, as `ssl` or `sslmode`. */
const PG_SPELLINGS = new Map([
  ['true', 'verify-full'],
  ['1', 'verify-full'],
  ['false', 'disable'],
  ['0', 'disable'],
  ['no-verify', 'require'],
]);

type Setting = (name: string) => string | undefined;

/** The file that a setting names, or else libpq's usual one, if it is there. */
function readPem(setting: Setting, name: string, usualName: string) {
  const { APPDATA } = process.env;
  const folder = APPDATA ? join(APPDATA, 'postgresql') : join(homedir(), '.postgresql');
  const [given, usual] = [setting(name), join(folder, usualName)];
  return given || existsSync(usual) ? readFileSync(given ?? usual) : undefined;
}

function tlsOptions(mode: string, setting: Setting): ConnectionOptions {
  const usesSystemRoots = setting('sslrootcert') === 'system';
  if (usesSystemRoots && mode !== 'verify-full') {
    throw new Error('sslrootcert=system needs sslmode=verify-full.');
  }
  const ca = usesSystemRoots ? undefined : readPem(setting, 'sslrootcert', 'root.crt');
  if (!ca && mode === 'verify-ca') {
    throw new Error('sslmode=verify-ca needs a root certificate. Name it with sslrootcert=FILE.');
  }
  const cert = readPem(setting, 'sslcert', 'postgresql.crt');
  return {
    ca,
    crl: ca && readPem(setting, 'sslcrl', 'root.crl'),
    cert,
    key: cert && readPem(setting, 'sslkey', 'postgresql.key'),
    passphrase: setting('sslpassword'),
    // As in libpq, a root certificate is checked against in any mode.
    rejectUnauthorized: ca !== undefined || mode === 'verify-full',
    ...(mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

function parseLimit(text: string | null) {
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= MIN_CONNECTIONS) return Number(text);
  throw new Error(`connection_limit must be a number, ${MIN_CONNECTIONS} or more.`);
}

/** The ways to connect that a URL allows, in the order in which libpq would try them. */
export function readPostgresUrl(url: string) {
  const [address = '', ...query] = url.split('?');
  const pairs = query.join('?').split('&');
  const given = new URLSearchParams(pairs.filter((pair) => OURS.test(pair)).join('&'));
  const setting: Setting = (name) =>
    given.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const usual = setting('sslrootcert') === 'system' ? 'verify-full' : 'prefer';
  const named = given.get('sslmode') ?? given.get('ssl') ?? setting('sslmode') ?? usual;
  const mode = PG_SPELLINGS.get(named) ?? named;
  const tries = TRIES.get(mode);
  if (!tries) throw new Error(`sslmode must be one of ${[...TRIES.keys()].join(', ')}.`);
  const isDirect = setting('sslnegotiation') === 'direct';
  const connectionString = `${address}?${pairs.filter((pair) => !OURS.test(pair)).join('&')}`;
  const plain = { connectionString, ssl: false, sslnegotiation: 'postgres' } satisfies ClientConfig;
  const encrypted = (): ClientConfig => ({
    connectionString,
    ssl: tlsOptions(mode, setting),
    sslnegotiation: isDirect ? 'direct' : 'postgres',
  });
  const { host, port, database } = new pg.Client(plain);
  const isUnixSocket = host.startsWith('/');
  return {
    ways: isUnixSocket ? [plain] : tries.map((usesTls) => (usesTls ? encrypted() : plain)),
    connectionLimit: parseLimit(given.get('connection_limit')),
    description: `PostgreSQL database ${database} at ${host}:${port}`,
  };
}
