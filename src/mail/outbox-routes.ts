import { Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { page } from '../http/paging.ts';
import { english } from '../i18n/translator.ts';
import type { Task } from '../jobs/tasks.ts';
import { EXPIRED, retryMail } from './outbox.ts';
import { endPause } from './pause.ts';

const describeError = (error: string | null) =>
  error === EXPIRED
    ? ({ error: english().t('errors:MAIL_FAILED_expired'), reason: EXPIRED } as const)
    : { error, reason: null };

export function outboxRoutes(api: Api, delivery: Task) {
  api.read('GET /mail', async (db, { query }) => {
    let mail = db
      .selectFrom('mail')
      .leftJoin('members', 'members.id', 'member_id')
      .select(['mail.id', 'kind', 'member_id as memberId', 'name as memberName', 'status'])
      .select(['attempts', 'error', 'mail.created_at as createdAt', 'finished_at as finishedAt'])
      // A request for a link shows only once it is known to be more than a stranger's typing.
      .where((eb) => eb('address', 'is', null).or('error', 'is not', null));
    if (query.status) mail = mail.where('status', '=', query.status);
    if (query.memberId) mail = mail.where('member_id', '=', query.memberId);
    const { items, next } = await page(mail, query, { id: 'mail.id', descending: true });
    return { items: items.map((entry) => ({ ...entry, ...describeError(entry.error) })), next };
  });

  api.write('POST /mail/:id/retry', async (tx, { params: { id }, now }) => {
    if (!(await retryMail(tx, id, now))) {
      const mail = await tx.selectFrom('mail').select('id').where('id', '=', id).execute();
      throw new Problem(mail.length > 0 ? 'MAIL_NOT_RETRYABLE' : 'MAIL_NOT_FOUND');
    }
    await endPause(tx);
    delivery.wake();
    return {};
  });
}
