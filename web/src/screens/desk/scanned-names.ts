import { get } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { titleOf } from '../../i18n/names.ts';

/** A scan that was made offline has only its code for a label. This finds what the code stands for. */
export function useNameFor(label: string | null | undefined, code: string | undefined) {
  const found = useRead(code && label === code ? get('/desk/scans', { code }) : null).data;
  const book = found?.book ?? found?.titles[0];
  return { title: book && titleOf(book), memberName: found?.member?.name };
}
