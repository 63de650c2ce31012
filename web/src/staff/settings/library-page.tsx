import { Checkbox, SimpleGrid } from '@mantine/core';
import type { LibrarySettings } from '../../../../src/settings/library.ts';
import { LANGUAGE_NAMES } from '../../language/language.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf, timeZoneChoices } from '../../parts/choices.ts';
import { ChoiceField, Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { SettingsFrame } from './settings-frame.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { SETTINGS } from './words/settings.ts';

const SWITCHES = ['selfService', 'unstaffed', 'publicCatalogue'] as const;

const read = ({ text, checked }: Fields) => ({
  libraryName: text('libraryName'),
  timeZone: text('timeZone'),
  language: text('language'),
  publicUrl: text('publicUrl'),
  ...Object.fromEntries(SWITCHES.map((name) => [name, checked(name)])),
});

export default function LibraryPage() {
  const t = useWords(SETTINGS);
  return (
    <SettingsFrame>
      <SettingsPanel<LibrarySettings> title={t.tabs['']} path="/settings" read={read}>
        {(settings) => (
          <>
            <SimpleGrid cols={{ sm: 3 }}>
              <Field
                name="libraryName"
                label={t.libraryName}
                defaultValue={settings.libraryName}
                required
              />
              <ChoiceField
                name="timeZone"
                label={t.timeZone}
                defaultValue={settings.timeZone}
                data={timeZoneChoices(settings.timeZone)}
              />
              <ChoiceField
                name="language"
                label={t.language}
                defaultValue={settings.language}
                data={choicesOf(LANGUAGE_NAMES)}
              />
            </SimpleGrid>
            <Field
              name="publicUrl"
              label={t.publicUrl}
              description={t.publicUrlHint}
              placeholder={location.origin}
              defaultValue={settings.publicUrl}
            />
            {SWITCHES.map((name) => (
              <Checkbox
                key={name}
                name={name}
                label={t[name]}
                description={name === 'unstaffed' && t.unstaffedHint}
                defaultChecked={settings[name]}
              />
            ))}
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
