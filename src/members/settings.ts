import type { Static } from '@sinclair/typebox';
import { MemberSettings } from '../../shared/api/settings.ts';
import { invalid } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { settingsSection } from '../settings/section.ts';
import { sectionRoutes } from '../settings/section-routes.ts';

const section = settingsSection('members', MemberSettings);

export const readMemberSettings = section.read;

export function normalised(settings: Static<typeof MemberSettings>) {
  const domains = settings.emailDomains.map((given, index) => {
    const domain = given.trim().replace(/^@/, '').toLowerCase();
    if (/^[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+$/u.test(domain)) return domain;
    throw invalid(`emailDomains.${index}`, 'domain');
  });
  const start = settings.schoolYearStart;
  // 2001 had no 29 February.
  if (start && !new Date(`2001-${start}`).toJSON()?.startsWith(`2001-${start}`)) {
    throw invalid('schoolYearStart', 'yearlyDate');
  }
  return { ...settings, emailDomains: [...new Set(domains)] };
}

export function memberSettingsRoutes(api: Api) {
  sectionRoutes(api, '/settings/members', {
    ...section,
    save: (tx, fields) => section.save(tx, normalised(fields)),
  });
}
