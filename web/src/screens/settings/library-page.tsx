import { SimpleGrid } from '@mantine/core';
import { get, patch } from '../../api/calls.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { CheckField } from '../../ui/check-field.tsx';
import { choicesOf, timeZoneChoices } from '../../ui/choices.ts';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import { each, type Fields } from '../../ui/form-values.ts';
import { SettingsFrame } from './settings-frame.ts';

const SWITCHES = ['selfService', 'unstaffed', 'kioskNeedsPin', 'publicCatalogue'] as const;

const read = ({ text, trimmed, choice, checked }: Fields) => ({
  libraryName: trimmed('libraryName'),
  timeZone: trimmed('timeZone'),
  language: choice('language', LANGUAGE_NAMES),
  publicUrl: text('publicUrl'),
  ...each(SWITCHES, checked),
});

export default function LibraryPage() {
  return (
    <SettingsFrame>
      <SettingsPanel
        title={t('settings:tabs.library')}
        source={get('/settings')}
        request={(fields) => patch('/settings', read(fields))}
      >
        {(settings) => (
          <>
            <SimpleGrid cols={{ sm: 3 }}>
              <Field name="libraryName" label={t('settings:libraryName')} required />
              <ChoiceField
                name="timeZone"
                label={t('settings:timeZone')}
                data={timeZoneChoices(settings.timeZone)}
              />
              <ChoiceField
                name="language"
                label={t('settings:language')}
                data={choicesOf(LANGUAGE_NAMES)}
              />
            </SimpleGrid>
            <Field
              name="publicUrl"
              label={t('settings:publicUrl')}
              description={t('settings:publicUrlHint')}
              placeholder={location.origin}
            />
            {SWITCHES.map((name) => (
              <CheckField
                key={name}
                name={name}
                label={t(`settings:${name}`)}
                description={name === 'unstaffed' && t('settings:unstaffedHint')}
              />
            ))}
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
