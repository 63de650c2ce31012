import { Checkbox, Text } from '@mantine/core';
import { get, patch } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { CheckField } from '../../ui/check-field.tsx';
import { EditForm } from '../../ui/edit-form.tsx';
import { Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/loaded.tsx';

const PATH = '/settings/lookup';

const changes = ({ checked, text }: Fields) => ({
  openLibrary: checked('openLibrary'),
  apiKey: text('apiKey') ?? (checked('removeKey') ? null : undefined),
});

export function LookupSettings({ onClose }: { onClose: () => void }) {
  return (
    <Loaded read={useRead(get(PATH))}>
      {(stored) => (
        <EditForm
          stored={stored}
          request={(fields) => patch(PATH, changes(fields))}
          onClose={onClose}
        >
          <Text c="dimmed">{t('intake:settingsHint')}</Text>
          <CheckField
            name="openLibrary"
            label={t('intake:askOpenLibrary')}
            description={t('intake:askOpenLibraryHint')}
          />
          <Field
            name="apiKey"
            type="password"
            autoComplete="new-password"
            label={t('intake:apiKey')}
            description={stored.hasApiKey ? t('intake:hasApiKey') : t('intake:apiKeyHint')}
          />
          {stored.hasApiKey && <Checkbox name="removeKey" label={t('intake:removeKey')} />}
        </EditForm>
      )}
    </Loaded>
  );
}
