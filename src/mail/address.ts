import { type SqlBool, sql } from 'kysely';
import { textOrNull } from '../../shared/api/schemas.ts';
import { invalid } from '../errors/problem.ts';

/** One bare address: none of the characters that would make it a list, a name or a header. */
export const isEmail = (text: string) =>
  /^[^\s\p{Cc}@<>()[\]\\,;:"]+@[^\s\p{Cc}@<>()[\]\\,;:"]+$/u.test(text);

/** The address in a field, or null for a blank one. */
export function addressOrNull(field: string, text: string | null | undefined) {
  const address = textOrNull(text);
  if (address && !isEmail(address)) throw invalid(field, 'email');
  return address;
}

export function requireAddress(field: string, text: string | null | undefined) {
  const address = addressOrNull(field, text);
  if (!address) throw invalid(field, 'required');
  return address;
}

export const domainOf = (address: string) => address.replace(/^.*@/, '').toLowerCase();

/** Only A to Z, as for the columns. PostgreSQL would turn İ into i, and so one mailbox into another. */
const lowerAscii = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** Compares as people do, without regard to case. */
export const hasAddress = (column: string, address: string) =>
  sql<SqlBool>`${sql.ref(column)} is not null and lower(${sql.ref(column)}) = ${lowerAscii(address)}`;
