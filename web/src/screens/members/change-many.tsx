import { Checkbox, SimpleGrid, Text } from '@mantine/core';
import type { Steps } from '../../../../shared/api/bulk-members.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { BulkButton } from './bulk-button.tsx';

const STANDINGS: Record<string, Steps[number]['set']> = {
  retire: { retired: true },
  restore: { retired: false },
  block: { blocked: true },
  unblock: { blocked: false },
};

function readChange({ text, raw, checked }: Fields): Steps[number]['set'] {
  const given = ['grade', 'group', 'category', 'expiresOn'].filter(text);
  return {
    ...Object.fromEntries(given.map((name) => [name, text(name)])),
    ...(checked('clearNumbers') && { number: null }),
    ...STANDINGS[raw('standing')],
  };
}

export function ChangeMany({ who, onDone }: { who: Steps[number]['who']; onDone?: () => void }) {
  const read = (fields: Fields) => ({ who, set: readChange(fields) });
  return (
    <BulkButton label={t('classes:change')} size="xs" read={read} onDone={onDone}>
      <Text c="dimmed">{t('classes:changeHint')}</Text>
      <PlacingFields />
      <SimpleGrid cols={2}>
        <Field name="expiresOn" type="date" label={t('staff:expiresOn')} />
        <ChoiceField
          name="standing"
          label={t('classes:standing')}
          data={choicesOf(texts('classes:standings'))}
        />
      </SimpleGrid>
      <Checkbox name="clearNumbers" label={t('classes:clearNumbers')} />
    </BulkButton>
  );
}
