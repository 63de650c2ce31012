import type { Migration } from './spelling.ts';

export const originsOfEndings: Migration = () => [
  'alter table loans add column return_channel text',
  'alter table holds add column cancelled_by text',
];
