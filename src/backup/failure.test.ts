import { expect, test } from 'vitest';
import { problem } from '../errors/problem.ts';
import { folderRefusal } from './failure.ts';

const withCode = (code) => Object.assign(new Error('It broke.'), { code });
const folder = '/backups';

test.each([
  ['folderFull', problem('BACKUP_FAILED', 'noRoom', { megabytes: 120 }), { megabytes: 120 }],
  ['folderMissing', withCode('ENOENT'), {}],
  ['folder', withCode('EROFS'), {}, 'readOnly'],
  ['folderCause', withCode('EMFILE'), { cause: 'It broke.' }],
])('a backup that fails is reported as %s', (reason, error, params, storage = undefined) => {
  expect(folderRefusal(folder, error)).toEqual({
    code: 'BACKUP_FAILED',
    reason,
    params: { folder, ...params },
    storage,
  });
});
