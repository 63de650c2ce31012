import type { Migration } from './spelling.ts';

export const rateLimits: Migration = ({ text, instant }) => [
  `create table rate_limits (
    bucket ${text} primary key,
    requests integer not null,
    resets_at ${instant} not null
  )`,
  // A bucket is a hash and does not tell its kind, so both tables hold all of them until they lapse.
  'insert into rate_limits select bucket, failures, resets_at from login_failures',
];
