import { gate } from '@lendonce/idempotency/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { passwords } from '../../src/auth/passwords.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { START, startLibrary } from '../support/library.ts';
import { tablesWith } from './setup.ts';

describeEachDatabase('adding and changing members', (kind) => {
  test('a name is enough, and the card is generated', async () => {
    const { admin } = await startLibrary(kind);
    const { status, body, headers } = await admin.post('/members', {
      name: ' 김하늘 '.normalize('NFD'),
    });
    expect([status, headers.location]).toEqual([201, `/members/${body.id}`]);
    expect((await admin.get(headers.location)).body).toMatchObject({
      name: '김하늘',
      card: expect.stringMatching(/^M000001\d{6}$/),
      email: null,
      role: 'member',
      blocked: false,
      hasPassword: false,
      createdAt: START,
    });
  });

  test('a card belongs to one member, whatever its case', async () => {
    const library = await startLibrary(kind);
    const other = await library.member();
    const answers = [
      await library.admin.post('/members', { name: 'A', card: 'admin' }),
      await library.admin.patch(`/members/${other.id}`, { card: 'Admin' }),
    ];
    expect(answers.map(outcome)).toEqual(['409 CARD_TAKEN', '409 CARD_TAKEN']);
    expect(answers.map(({ body }) => body.field)).toEqual(['card', 'card']);
  });

  test('an address that could name a second recipient is refused', async () => {
    const { admin } = await startLibrary(kind);
    for (const email of [
      'nobody',
      'a@x.example, b@x.example',
      'a@x.example\r\nBcc: b',
      'g:a@x.example',
    ]) {
      const { body } = await admin.post('/members', { name: 'A', email });
      expect(body).toMatchObject({ code: 'VALIDATION_FAILED', field: 'email' });
    }
  });

  test('a day that the calendar lacks is refused', async () => {
    const { admin } = await startLibrary(kind);
    for (const expiresOn of ['2027-02-29', '0000-01-01']) {
      expect((await admin.post('/members', { name: 'A', expiresOn })).body.field).toBe('expiresOn');
    }
  });

  test('PUT takes back what GET gave, and ignores what is read-only', async () => {
    const library = await startLibrary(kind);
    const { id } = await library.member({ grade: '3', expiresOn: '2028-02-29', blocked: true });
    const { body } = await library.admin.get(`/members/${id}`);
    const changed = { ...body, name: 'New Name' };
    const put = await library.admin.put(`/members/${id}`, { ...changed, id: 99, retiredAt: START });
    expect(put.body).toEqual(changed);
  });

  test('PUT clears details that it leaves out, but not card, role, password or block', async () => {
    const library = await startLibrary(kind);
    const kept = { card: 'C1', role: 'helper', blocked: true, blockReason: 'Lost card' };
    const { id } = await library.member({ ...kept, group: 'B', password: 'old password' });
    const { body } = await library.admin.put(`/members/${id}`, { name: 'Only Name' });
    expect(body).toMatchObject({ ...kept, group: null, hasPassword: true });
  });

  test('PATCH takes both kinds of patch, and refuses a stale If-Match', async () => {
    const library = await startLibrary(kind);
    const path = `/members/${(await library.member({ grade: '1', group: 'A' })).id}`;
    const first = await library.admin.patch(path, { grade: '2' });
    const second = await library.admin.patch(path, [{ op: 'remove', path: '/group' }]);
    expect(second.body).toMatchObject({ grade: '2', group: null });
    const headers = { 'if-match': first.headers.etag };
    expect(outcome(await library.admin.patch(path, { grade: '9' }, { headers }))).toBe(
      '412 PRECONDITION_FAILED',
    );
    expect((await library.admin.get(path)).body).toEqual(second.body);
  });

  test('lifting a block drops its reason', async () => {
    const library = await startLibrary(kind);
    const { id } = await library.member({ blocked: true, blockReason: 'Lost card' });
    const { body } = await library.admin.patch(`/members/${id}`, { blocked: false });
    expect(body).toMatchObject({ blocked: false, blockReason: null });
  });

  test.each([
    ['PUT', { name: 'A', password: 'new password' }],
    ['PATCH', { password: 'new password' }],
    ['PATCH', [{ op: 'add', path: '/password', value: 'new password' }]],
    ['PATCH', [{ op: 'replace', path: '', value: { name: 'A', password: 'new password' } }]],
  ])('others can write while the password of %s %j is hashed', async (method, body) => {
    const library = await startLibrary(kind);
    const [reader, book] = [await library.member(), await library.book()];
    const [hashing, { hash }] = [gate(), passwords];
    const slow = vi.spyOn(passwords, 'hash');
    slow.mockImplementation((password) => hashing.pass().then(() => hash(password)));
    onTestFinished(() => slow.mockRestore());

    const changed = library.admin.send(method, `/members/${reader.id}`, body);
    await hashing.reached();
    expect(outcome(await reader.post('/loans', { bookId: book.id }))).toBe('201');
    hashing.open();
    expect(outcome(await changed)).toBe('200');
    expect(outcome(await library.visitor().signIn(reader.card, 'new password'))).toBe('200');
  });

  test('a patch cannot take the password from another field', async () => {
    const library = await startLibrary(kind);
    const path = `/members/${(await library.member()).id}`;
    const copy = { op: 'copy', from: '/name', path: '/password' };
    const { body } = await library.admin.patch(path, [copy]);
    expect(body).toMatchObject({ code: 'VALIDATION_FAILED', field: 'password' });
    expect((await library.admin.get(path)).body.hasPassword).toBe(false);
  });

  test('a password in a keyed body is told apart on a repeat, and stored nowhere', async () => {
    const library = await startLibrary(kind);
    const options = { key: 'add', headers: { prefer: 'return=representation' } };
    const add = (password) =>
      library.admin.post('/members', { name: 'A', card: 'A1', password }, options);
    const first = await add('first secret');
    expect((await add('first secret')).text).toBe(first.text);
    expect(outcome(await add('other secret'))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');

    const change = (value) =>
      library.admin.patch(first.headers.location, [{ op: 'add', path: '/password', value }], {
        key: 'change',
      });
    expect(outcome(await change('second secret'))).toBe('200');
    expect(outcome(await change('third secret'))).toBe('409 IDEMPOTENCY_KEY_CONFLICT');
    expect(await tablesWith(library, ' secret')).toEqual([]);
    expect(outcome(await library.visitor().signIn('A1', 'second secret'))).toBe('200');
  });
});
