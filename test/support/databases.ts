import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { describe, inject, onTestFinished, vi } from 'vitest';

/** A folder that lasts as long as the running test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lendonce-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The address of an empty database for the running test: a file, or a schema of its own. */
export async function emptyDatabase(kind) {
  if (kind === 'sqlite') return join(scratchFolder(), 'library.db');
  // Test libraries are founded at one instant, so they would take each other's backups for their own.
  const data = scratchFolder();
  for (const name of ['XDG_DATA_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, data);
  onTestFinished(() => vi.unstubAllEnvs());
  const url = new URL(inject('postgresUrl'));
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(url.href);
  await client.connect();
  await client.query(`create schema ${schema}`);
  await client.end();
  url.searchParams.set('options', `-c search_path=${schema}`);
  return url.href;
}

export function describePostgres(name, tests) {
  describe.skipIf(!inject('postgresUrl'))(name, { meta: { needsPostgres: true } }, tests);
}

/** Declares the same tests for SQLite and for PostgreSQL. */
export function describeEachDatabase(name, tests) {
  describe(`${name} (SQLite)`, () => tests('sqlite'));
  describePostgres(`${name} (PostgreSQL)`, () => tests('postgres'));
}
