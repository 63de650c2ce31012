import { SimpleGrid } from '@mantine/core';
import { get, patch } from '../../api/calls.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t } from '../../i18n/messages.ts';
import { CheckField } from '../../ui/check-field.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { each, type Fields } from '../../ui/form-values.ts';
import { NoticesFrame } from './notices-frame.ts';

const SWITCHES = [
  ['dueSoon', 'due-soon'],
  ['overdue', 'overdue'],
  ['holdReady', 'hold-ready'],
  ['takenOver', 'taken-over'],
] as const;
const COUNTS = ['dueSoonDays', 'overdueEveryDays', 'overdueReminders', 'sendHour'] as const;

const read = ({ checked, count }: Fields) => ({
  ...each(
    SWITCHES.map(([name]) => name),
    checked,
  ),
  ...each(COUNTS, count),
});

export default function SchedulePage() {
  return (
    <NoticesFrame>
      <SettingsPanel
        title={t('notice-pages:schedule')}
        hint={t('notice-pages:scheduleHint')}
        source={get('/settings/notices')}
        request={(fields) => patch('/settings/notices', read(fields))}
      >
        <SimpleGrid cols={{ sm: 2 }}>
          {SWITCHES.map(([name, kind]) => (
            <CheckField key={name} name={name} label={t(`notice-pages:kinds.${kind}`)} />
          ))}
          {COUNTS.map((name) => (
            <NumberField
              key={name}
              name={name}
              min={0}
              label={t(`notice-pages:${name}`)}
              required
            />
          ))}
        </SimpleGrid>
      </SettingsPanel>
    </NoticesFrame>
  );
}
