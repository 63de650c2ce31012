import { Checkbox, SimpleGrid } from '@mantine/core';
import type { LibrarySettings } from '../../../../shared/api/settings.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { choicesOf, timeZoneChoices } from '../../ui/choices.ts';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form.tsx';
import { SettingsFrame } from './settings-frame.tsx';

const SWITCHES = ['selfService', 'unstaffed', 'publicCatalogue'] as const;

const read = ({ text, checked }: Fields) => ({
  libraryName: text('libraryName'),
  timeZone: text('timeZone'),
  language: text('language'),
  publicUrl: text('publicUrl'),
  ...Object.fromEntries(SWITCHES.map((name) => [name, checked(name)])),
});

export default function LibraryPage() {
  return (
    <SettingsFrame>
      <SettingsPanel<LibrarySettings> title={t('settings:tabs.')} path="/settings" read={read}>
        {(settings) => (
          <>
            <SimpleGrid cols={{ sm: 3 }}>
              <Field
                name="libraryName"
                label={t('settings:libraryName')}
                defaultValue={settings.libraryName}
                required
              />
              <ChoiceField
                name="timeZone"
                label={t('settings:timeZone')}
                defaultValue={settings.timeZone}
                data={timeZoneChoices(settings.timeZone)}
              />
              <ChoiceField
                name="language"
                label={t('settings:language')}
                defaultValue={settings.language}
                data={choicesOf(LANGUAGE_NAMES)}
              />
            </SimpleGrid>
            <Field
              name="publicUrl"
              label={t('settings:publicUrl')}
              description={t('settings:publicUrlHint')}
              placeholder={location.origin}
              defaultValue={settings.publicUrl}
            />
            {SWITCHES.map((name) => (
              <Checkbox
                key={name}
                name={name}
                label={t(`settings:${name}`)}
                description={name === 'unstaffed' && t('settings:unstaffedHint')}
                defaultChecked={settings[name]}
              />
            ))}
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
