import { Checkbox, Text } from '@mantine/core';
import type { LookupSettings as Settings } from '../../../../src/catalogue/lookup/settings.ts';
import { useRead } from '../../api/reads.ts';
import { useWords } from '../../language/words.ts';
import { EditForm } from '../../parts/edit-form.tsx';
import { Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { Loaded } from '../../parts/loaded.tsx';
import { WORDS } from './words.ts';

const PATH = '/settings/lookup';

const changes = ({ checked, text }: Fields) => ({
  openLibrary: checked('openLibrary'),
  apiKey: text('apiKey') ?? (checked('removeKey') ? null : undefined),
});

export function LookupSettings({ onClose }: { onClose: () => void }) {
  const t = useWords(WORDS);

  return (
    <Loaded read={useRead<Settings>(PATH)}>
      {(stored) => (
        <EditForm path={PATH} stored={stored} read={changes} onClose={onClose}>
          {({ openLibrary, hasApiKey }) => (
            <>
              <Text c="dimmed">{t.settingsHint}</Text>
              <Checkbox
                name="openLibrary"
                label={t.askOpenLibrary}
                description={t.askOpenLibraryHint}
                defaultChecked={openLibrary}
              />
              <Field
                name="apiKey"
                type="password"
                autoComplete="new-password"
                label={t.apiKey}
                description={hasApiKey ? t.hasApiKey : t.apiKeyHint}
              />
              {hasApiKey && <Checkbox name="removeKey" label={t.removeKey} />}
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}
