import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../src/db/migrations/index.ts';
import { SPELLINGS } from '../../src/db/migrations/spelling.ts';

/** Libraries in use have run these statements. Add a migration; never change a digest. */
const RELEASED = {
  sqlite: ['001a9027bc', '896d2af5fa', 'b334fe760b', '35c1a0319b', '7526aa9d16', '051a221401'],
  postgres: ['a30f92185e', '026b08c2df', 'ae0eb84e30', 'e17857aaf0', '72b24e89f1', '8e74a6e648'],
};

test.each(Object.entries(RELEASED))(
  'released migrations give the same SQL on %s',
  (kind, digests) => {
    const digestOf = (migration) =>
      hash('sha256', JSON.stringify(migration(SPELLINGS[kind]))).slice(0, 10);
    expect(MIGRATIONS.slice(0, digests.length).map(digestOf)).toEqual(digests);
  },
);
