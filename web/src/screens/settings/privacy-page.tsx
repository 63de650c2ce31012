import { SimpleGrid } from '@mantine/core';
import { get, patch } from '../../api/calls.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t } from '../../i18n/messages.ts';
import { Field, NumberField } from '../../ui/fields.tsx';
import { each, type Fields } from '../../ui/form-values.ts';
import { SettingsFrame } from './settings-frame.ts';

const PERIODS = ['forgetBorrowerAfterDays', 'eraseRetiredAfterDays'] as const;

const read = ({ raw, text, number }: Fields) => ({
  emailDomains: raw('emailDomains')
    .split(/[\s,;]+/)
    .filter(Boolean),
  schoolYearStart: text('schoolYearStart'),
  ...each(PERIODS, number),
});

export default function PrivacyPage() {
  return (
    <SettingsFrame>
      <SettingsPanel
        title={t('settings:tabs.privacy')}
        source={get('/settings/members')}
        request={(fields) => patch('/settings/members', read(fields))}
      >
        {(settings) => (
          <>
            <Field
              name="emailDomains"
              label={t('settings:emailDomains')}
              description={t('settings:emailDomainsHint')}
              defaultValue={settings.emailDomains.join(', ')}
            />
            <SimpleGrid cols={{ sm: 2 }}>
              {PERIODS.map((name) => (
                <NumberField
                  key={name}
                  name={name}
                  min={7}
                  label={t(`settings:${name}`)}
                  description={t('settings:retentionHint')}
                  placeholder={t('settings:never')}
                />
              ))}
              <Field
                name="schoolYearStart"
                label={t('settings:schoolYearStart')}
                description={t('settings:schoolYearHint')}
                pattern="\d\d-\d\d"
              />
            </SimpleGrid>
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
