import type { Migration } from './spelling.ts';

export const continuedImports: Migration = ({ text }) => [
  `alter table imports add column file_hash ${text}`,
  'alter table imports add column continues_id bigint',
  'alter table import_problems add column member_id bigint',
];
