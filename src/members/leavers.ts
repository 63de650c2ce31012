import { className, type Placed } from '../../shared/class-name.ts';
import type { Language } from '../../shared/languages.ts';
import { translator } from '../i18n/translator.ts';

/** A member's class on paper and in mail. A leaver's last class now belongs to other pupils. */
export function classOrLeaver(member: Placed, language: Language): string {
  const lastClass = className(member);
  if (!member.retiredAt) return lastClass;
  const { t } = translator(language);
  return lastClass ? t('printouts:leftClass', { lastClass }) : t('printouts:left');
}
