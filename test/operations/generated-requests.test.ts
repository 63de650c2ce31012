import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase, scratchFolder } from '../support/databases.ts';
import { startLookupMocks } from '../support/lookup-mocks.ts';
import { startSmtpServer } from '../support/smtp-server.ts';
import { requestsFor } from './arbitraries.ts';
import { startUsedLibrary } from './lived-in.ts';
import { openKiosk, operationsOf } from './openapi.ts';

/** For a longer hunt: GENERATED_REQUESTS=200 GENERATED_SEED=2 npm test -- generated */
const REQUESTS_A_ROUTE = Number(process.env.GENERATED_REQUESTS ?? 12);
const SEED = Number(process.env.GENERATED_SEED ?? 1);
/** Each starts a process, and takes no input. */
const ONCE = ['GET /backup', 'POST /backups'];

/** Something of each kind with the id 1, so that requests get past "not found". */
async function furnish(library) {
  const { admin, out } = library;
  await library.book({ title: 'Third' });
  for (const [path, body] of [
    ['/holds', { titleId: out.titleId }],
    ['/stocktakes', {}],
    ['/intake', { isbn: '9780306406157' }],
    ['/rules', { category: 'pupil' }],
    ['/invitations', {}],
    ['/imports?kind=catalogue', Buffer.from('title\nSample\n')],
  ]) {
    expect(outcome(await admin.post(path, body)), path).toMatch(/^20/);
  }
}

/** Settings that name a host or a folder always name the test's own, so nothing else is touched. */
function confine(request, pinned) {
  if (!pinned) return request;
  const body = JSON.parse(request.body ?? '{}');
  return { ...request, body: JSON.stringify({ ...(Array.isArray(body) ? {} : body), ...pinned }) };
}

/** Reads first and deletions last, so that there is something to work on. */
const ORDER = ['GET', 'POST', 'PATCH', 'PUT', 'GET', 'DELETE'];

describeEachDatabase('requests generated from the OpenAPI file', (kind) => {
  test('never get a 5xx, and break no stored rule', { timeout: 600_000 }, async () => {
    const { lookup } = await startLookupMocks();
    const library = await startUsedLibrary(kind, { lookup });
    await furnish(library);
    const { host, port } = (await startSmtpServer()).settings;
    const pinned = {
      '/settings/mail': { host, port },
      '/settings/backups': { folder: scratchFolder() },
    };
    const operations = await operationsOf(library);
    const [failures, succeeded] = [[], new Set()];

    for (const [turn, method] of ORDER.entries()) {
      for (const operation of operations.filter((one) => one.method === method)) {
        const { route, path } = operation;
        const put = method === 'PATCH' && operations.find((one) => one.route === `PUT ${path}`);
        const requests = requestsFor(
          operation,
          put?.requestBody?.content['application/json'].schema,
        );
        const numRuns = ONCE.includes(route) ? 1 : REQUESTS_A_ROUTE;
        const isForKiosk = operation['x-access'] === 'kiosk';
        // A new one, since an earlier request may have signed the last one out.
        const caller = isForKiosk
          ? await openKiosk(library)
          : await library.member({ role: 'admin' });
        for (const sample of fc.sample(requests, { seed: SEED * 10 + turn, numRuns })) {
          const { address, body, type } = confine(sample, method !== 'GET' && pinned[path]);
          const answer = await caller.send(method, address, body, {
            // Whole answers, so that the members whom they name are checked against their subjects.
            headers: { 'content-type': type, prefer: 'return=representation' },
          });
          if (answer.status < 300) succeeded.add(route);
          if (answer.status < 500) continue;
          const cause = library.logged.find((line) => line.requestId === answer.body.requestId);
          failures.push(`${method} ${address} ${body ?? ''}`.slice(0, 400), cause?.err.message);
        }
      }
    }
    expect(failures).toEqual([]);
    expect(await library.faults()).toEqual([]);
    // Requests that all fail validation would show nothing.
    expect(succeeded.size).toBeGreaterThan(operations.length * 0.6);
  });
});
