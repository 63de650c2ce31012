import type { Migration } from './spelling.ts';

export const mailLanguage: Migration = ({ text }) => [
  `alter table mail add column language ${text}`,
];
