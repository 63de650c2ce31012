import { expect, test } from 'vitest';
import { Api } from '../../src/http/api.ts';
import { undeclaredSubjects } from './subjects.ts';

test.each([
  [['7', '8'], []],
  [['8'], ['POST /holds names member 7']],
])('an answer with the subjects %j is reported as %j', async (subjects, reported) => {
  const routes = [];
  const services = { clock: () => new Date() };
  const response = { body: '{"memberId":8,"hold":{"memberId":7}}', subjects };
  const api = new Api({ route: (route) => routes.push(route) }, services);
  api.command(
    'POST /holds',
    async () => ({ response }),
    () => ({}),
  );
  await routes[0].handler({}, { once: (operation, command) => operation(command) });
  expect(undeclaredSubjects(services)).toEqual(reported);
});
