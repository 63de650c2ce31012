import { expect, test } from 'vitest';
import { startProcess } from '../support/command-line.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { head, rawConnection, untilOpen } from './raw-connection.ts';

describeEachDatabase('SIGTERM', (kind) => {
  test.skipIf(process.platform === 'win32')(
    'finishes the request that was accepted, takes no other, and exits cleanly',
    async () => {
      // The process has the real clock, and would warn of a jump from any other.
      const library = await startLibrary(kind, { time: { now: new Date() } });
      const body = JSON.stringify({ bookId: (await library.book()).id });
      const server = await startProcess(['serve', '--db', library.db]);
      const admin = library.admin.at(server);
      const [accepted, unused] = [await rawConnection(server), await rawConnection(server)];
      accepted.socket.write(
        head('POST /loans', { ...admin.headers, 'content-length': body.length }),
      );
      await untilOpen(admin, 1);

      server.child.kill('SIGTERM');
      const tryAnother = () =>
        admin.get('/ready').then(
          ({ status }) => status,
          () => 'refused',
        );
      await expect.poll(tryAnother).toBe('refused');
      accepted.socket.write(body);

      expect(await accepted.closed).toMatch(/^HTTP\/1.1 201 .*\{"id":1000\}$/s);
      expect(await unused.closed).toBe('');
      expect(await server.exited).toMatchObject({ code: 0, stderr: '' });
      expect(await library.rows('select loan_id from active_loans')).toEqual([{ loan_id: 1000 }]);
    },
  );
});

test('a request that never ends does not keep the server from stopping', async () => {
  const library = await startLibrary('sqlite', { limits: { stopMs: 100, stepMs: 200_000 } });
  const { socket, closed } = await rawConnection(library);
  socket.write(head('POST /loans', { ...library.admin.headers, 'content-length': 10 }));
  await untilOpen(library.admin, 1);
  await library.close();
  expect(await closed).toBe('');
});
