import type { Invariant } from '../db/invariants.ts';
import { unindexedNumberText } from '../db/planner-hints.ts';

export const CIRCULATION_INVARIANTS: Invariant[] = [
  {
    rule: 'Every open loan has an active row',
    faults: `select id as loan_id, book_id from loans where returned_at is null
      and not exists (select 1 from active_loans where loan_id = loans.id)`,
  },
  {
    rule: 'Every active row belongs to an open loan of its book',
    faults: `select book_id, loan_id from active_loans where not exists (select 1 from loans
      where id = loan_id and loans.book_id = active_loans.book_id and returned_at is null)`,
  },
  {
    rule: 'No book has two open loans',
    faults: `select ${unindexedNumberText('book_id')} as book_id, count(*) as open_loans from loans
      where returned_at is null group by 1 having count(*) > 1`,
  },
  {
    rule: 'No loan was returned before it began',
    faults: 'select id as loan_id, loaned_at, returned_at from loans where returned_at < loaned_at',
  },
  {
    rule: 'Every open loan has its book and its member',
    faults: `select id as loan_id, book_id, member_id from loans where returned_at is null and (
      not exists (select 1 from books where books.id = book_id and deleted_at is null) or
      not exists (select 1 from members where members.id = member_id and erased_at is null))`,
  },
  {
    rule: 'Only a circulating book is out',
    faults: `select book_id, loan_id, state from active_loans join books on books.id = book_id
      where state != 'circulating'`,
  },
  {
    rule: 'An open loan has no ending and has earned no suspension',
    faults: `select id as loan_id, ended_as from loans where returned_at is null
      and (ended_as is not null or id in (select loan_id from suspensions))`,
  },
  {
    rule: 'Only a lost loan is found, and not before its loss',
    faults: `select id as loan_id, ended_as, found_at from loans where found_at is not null
      and (ended_as is null or ended_as != 'lost' or found_at < returned_at)`,
  },
  {
    rule: 'A suspension is that of the borrower whose loan earned it',
    faults: `select suspensions.id as suspension_id, loan_id from suspensions
      join loans on loans.id = loan_id
      where loans.member_id is null or loans.member_id != suspensions.member_id`,
  },
  {
    rule: 'Every loan has a known channel',
    faults: `select id as loan_id, channel from loans
      where channel not in ('self-service', 'desk', 'kiosk', 'import', 'unknown')`,
  },
  {
    rule: 'Only an ended loan has a channel of return, and it is a known one',
    faults: `select id as loan_id, return_channel from loans where return_channel is not null and (
      returned_at is null or return_channel not in ('self-service', 'desk', 'kiosk', 'import'))`,
  },
  {
    rule: 'Only a cancelled hold says who cancelled it',
    faults: `select id as hold_id, status from holds
      where cancelled_by is not null and status != 'cancelled'`,
  },
  {
    rule: 'A self-service loan names nobody but its borrower as its actor',
    faults: `select id as loan_id, member_id, actor_id from loans where channel = 'self-service'
      and actor_id is not null and (member_id is null or member_id != actor_id)`,
  },
  {
    rule: "A loan's actor is a member",
    faults: `select id as loan_id, actor_id from loans where actor_id is not null
      and not exists (select 1 from members where members.id = actor_id)`,
  },
  {
    rule: 'An open loan counts every one of its renewals',
    faults: `select id as loan_id, renewals from loans where returned_at is null
      and renewals < (select count(*) from renewals where loan_id = loans.id)`,
  },
  {
    rule: 'Every ready hold has a circulating copy of its title',
    faults: `select id as hold_id, title_id, book_id from holds where status = 'ready'
      and not exists (select 1 from books where books.id = holds.book_id
        and books.title_id = holds.title_id and state = 'circulating' and deleted_at is null)`,
  },
  {
    rule: 'No book is both out and on the hold shelf',
    faults: `select id as hold_id, holds.book_id, active_loans.loan_id from holds
      join active_loans on active_loans.book_id = holds.book_id where status = 'ready'`,
  },
  {
    rule: 'A waiting hold has no copy set aside',
    faults: `select id as hold_id, book_id from holds where status = 'waiting'
      and (book_id is not null or ready_at is not null or expires_on is not null)`,
  },
  {
    rule: 'Every open hold has its title and its member',
    faults: `select id as hold_id, title_id, member_id from holds where ended_at is null and (
      not exists (select 1 from titles where titles.id = title_id and deleted_at is null) or
      not exists (select 1 from members where members.id = member_id and erased_at is null))`,
  },
  {
    rule: "A hold was fulfilled only by its own member's loan",
    faults: `select holds.id as hold_id, loan_id from holds join loans on loans.id = loan_id
      where status != 'fulfilled' or loans.member_id != holds.member_id`,
  },
];
