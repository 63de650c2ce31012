// Never run. `npm run typecheck` fails if one of these mistakes compiles.
import { invalid, problem } from '../errors/problem.ts';
import type { Api } from './api.ts';
import { editable } from './editing.ts';

declare const api: Api;
const subjects: number[] = [];

api.write('PUT /titles/:id/cover', async () => ({ value: { coverId: 1 }, subjects }));
// @ts-expect-error A route must be declared.
api.write('PUT /titles/:id/covers', async () => ({ value: { coverId: 1 }, subjects }));
// @ts-expect-error A write answers with the shape that its route declares.
api.write('PUT /titles/:id/cover', async () => ({ value: { coverId: '1' }, subjects }));
// @ts-expect-error An answer says whom it names.
api.write('PUT /titles/:id/cover', async () => ({ value: { coverId: 1 } }));
// @ts-expect-error A route with a body cannot answer with none.
api.write('PUT /titles/:id/cover', async () => ({}));
// @ts-expect-error A route without a body cannot answer with one.
api.write('DELETE /titles/:id/cover', async () => ({ value: { coverId: 1 }, subjects }));
// @ts-expect-error A creation shows the whole resource.
api.write('POST /books', async () => ({ id: 1, show: () => ({ id: 1 }), subjects }));
// @ts-expect-error A read is checked too.
api.read('GET /books/:id', async () => ({ id: 1 }));
// @ts-expect-error So is a write that takes no key.
api.direct('POST /tokens', async () => ({ id: 1 }));
// @ts-expect-error Nor can that forget its answer.
api.direct('POST /tokens', async () => {});
// @ts-expect-error So is an edit.
editable(api, '/books/:id', { lock: async () => ({ id: 1 }), save: () => Promise.reject() });

// @ts-expect-error A reason belongs to its code.
problem('BUSY', 'tooOld');
// @ts-expect-error A message gets its parameters.
problem('BARCODE_TAKEN', 'barcode');
// @ts-expect-error A field breaks a rule, not a sentence.
invalid('name', 'is required');
