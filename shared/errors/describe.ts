import type { i18n } from 'i18next';
import type { Refusal } from './refusal.ts';

type Translate = (keys: string[], options: object) => string;

/** A refusal in the instance's language. One about a field's value is fit to show under that field. */
export function describeRefusal(
  translator: Pick<i18n, 't'>,
  { code, reason, rule, params, storage }: Refusal,
): string {
  // The keys were checked where the refusal was made, perhaps by another version of the server.
  const t = translator.t as unknown as Translate;
  const key = rule ? `validation:${rule}` : `errors:${code}${reason ? `_${reason}` : ''}`;
  const sentence = t([key, `errors:${code}`], { count: params?.count, replace: params });
  return storage ? `${sentence} ${t([`storage:${storage}`], {})}` : sentence;
}
