import type { Migration } from './spelling.ts';

export const safeguards: Migration = ({ instant }) => [
  'alter table members add column pin_hash text',
  `alter table members add column email_shared_at ${instant}`,
  `alter table scan_reviews add column reason text not null default 'overtaken'`,
];
