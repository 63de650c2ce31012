import { expect, test } from 'vitest';
import { Api } from '../../src/http/api.ts';
import { undeclaredSubjects } from './subjects.ts';

test.each([
  [[7, 8], []],
  [[8], ['POST /desk/returns names member 7']],
])('an answer with the subjects %j is reported as %j', async (subjects, reported) => {
  const routes = [];
  const idempotency = { handler: (run) => run };
  const services = { clock: () => new Date(), idempotency };
  const value = { loan: { memberId: 8 }, hold: { memberId: 7 } };
  const api = new Api({ route: (route) => routes.push(route) }, services);
  api.write('POST /desk/returns', async () => ({ value, subjects }));
  await routes[0].handler({ headers: {} }, { once: (run, command) => run(undefined, command) });
  expect(undeclaredSubjects(services)).toEqual(reported);
});
