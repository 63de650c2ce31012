import { SimpleGrid } from '@mantine/core';
import type { MemberSettings } from '../../../../src/members/settings.ts';
import type { Shape } from '../../api/reads.ts';
import { useWords } from '../../language/words.ts';
import { Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { SettingsFrame } from './settings-frame.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { SETTINGS } from './words/settings.ts';

const PERIODS = ['forgetBorrowerAfterDays', 'eraseRetiredAfterDays'] as const;

const read = ({ raw, text, number }: Fields) => ({
  emailDomains: raw('emailDomains')
    .split(/[\s,;]+/)
    .filter(Boolean),
  schoolYearStart: text('schoolYearStart'),
  ...Object.fromEntries(PERIODS.map((name) => [name, number(name)])),
});

export default function PrivacyPage() {
  const t = useWords(SETTINGS);
  return (
    <SettingsFrame>
      <SettingsPanel<Shape<typeof MemberSettings>>
        title={t.tabs['/privacy']}
        path="/settings/members"
        read={read}
      >
        {(settings) => (
          <>
            <Field
              name="emailDomains"
              label={t.emailDomains}
              description={t.emailDomainsHint}
              defaultValue={settings.emailDomains.join(', ')}
            />
            <SimpleGrid cols={{ sm: 2 }}>
              {PERIODS.map((name) => (
                <Field
                  key={name}
                  name={name}
                  type="number"
                  min={7}
                  label={t[name]}
                  description={t.retentionHint}
                  placeholder={t.never}
                  defaultValue={settings[name]}
                />
              ))}
              <Field
                name="schoolYearStart"
                label={t.schoolYearStart}
                description={t.schoolYearHint}
                pattern="\d\d-\d\d"
                defaultValue={settings.schoolYearStart}
              />
            </SimpleGrid>
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
