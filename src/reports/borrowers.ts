import { sql } from 'kysely';
import { inClass } from '../members/filter.ts';
import { inRollOrder } from '../members/sort-keys.ts';
import { readLoansInPeriod } from './period.ts';
import { countAll, pageByPosition, type Report } from './report.ts';

export const loansByGroup: Report<'GET /reports/groups'> = async (db, query, now) => {
  const { period, loans } = await readLoansInPeriod(db, query, now);
  const groups = await loans
    .select(['borrower_grade as grade', 'borrower_group as group', countAll.as('loans')])
    .groupBy(['borrower_grade', 'borrower_group'])
    .execute();
  return { ...period, ...(await pageByPosition(query, inRollOrder(groups))) };
};

export const loansByMember: Report<'GET /reports/members'> = async (db, query, now) => {
  let { period, loans } = await readLoansInPeriod(db, query, now);
  const members = db.selectFrom('members').where(inClass(query));
  if (query.grade !== undefined || query.group !== undefined) {
    loans = loans.where('member_id', 'in', members.select('id'));
  }
  const counts = loans.select(['member_id', countAll.as('total')]).groupBy('member_id');
  const total = sql<number>`coalesce(counts.total, 0)`;
  const rows = members
    .leftJoin(counts.as('counts'), 'counts.member_id', 'members.id')
    .select(['id as memberId', 'grade', 'group_name as group', 'number', 'name', 'card'])
    .select(['retired_at as retiredAt', total.as('loans')])
    .where((eb) => eb('retired_at', 'is', null).or('counts.total', 'is not', null))
    .$if(query.sort !== 'group', (ranked) => ranked.orderBy(total, 'desc'))
    .orderBy('roll_key')
    .orderBy('id');
  return { ...period, ...(await pageByPosition(query, rows)) };
};
