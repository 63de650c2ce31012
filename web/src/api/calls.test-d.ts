// Never run. `npm run typecheck` fails if a line that is marked as wrong is accepted.
import { create, get, patch, post, remove } from './calls.ts';
import { dataOf } from './client.ts';

const id: number = 7;

// @ts-expect-error: no route has this path
get('/loan');
// @ts-expect-error: an id is a number
get(`/loans/${String(id)}/notes`);
// @ts-expect-error: the path has no such method
remove(`/loans/${id}/renew`);

get('/loans', { status: 'open', memberId: id });
// @ts-expect-error: not a value of this parameter
get('/loans', { status: 'opened' });
// @ts-expect-error: not a parameter, though it comes in a spread
get('/loans', { status: 'open', ...{ member: id } });
// @ts-expect-error: the code is required
get('/desk/scans');

post(`/loans/${id}/notes`, { text: 'Torn' });
// @ts-expect-error: the body is required
post(`/loans/${id}/notes`);
// @ts-expect-error: the text is a string
post(`/loans/${id}/notes`, { text: 12 });
// @ts-expect-error: not a field, though it comes in a spread
patch(`/members/${id}`, { name: 'Ada', ...{ mail: null } });
// @ts-expect-error: an upload is a file
post(`/stocktakes/${id}/uploads`, { barcodes: [] });

(await dataOf(create('/loans', { bookId: id }))).dueOn satisfies string;
// @ts-expect-error: a plain creation answers with the id alone
(await dataOf(post('/loans', { bookId: id }))).dueOn;
// @ts-expect-error: not a field of a loan
(await dataOf(get(`/loans/${id}`))).dueDate;
