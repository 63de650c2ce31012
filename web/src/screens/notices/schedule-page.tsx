import { Checkbox, SimpleGrid } from '@mantine/core';
import type { NoticeSettings } from '../../../../shared/api/notices.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form.tsx';
import { NoticesFrame } from './notices-frame.tsx';

const SWITCHES = [
  ['dueSoon', 'due-soon'],
  ['overdue', 'overdue'],
  ['holdReady', 'hold-ready'],
  ['takenOver', 'taken-over'],
] as const;
const COUNTS = ['dueSoonDays', 'overdueEveryDays', 'overdueReminders', 'sendHour'] as const;

const read = ({ checked, number }: Fields) =>
  Object.fromEntries([
    ...SWITCHES.map(([name]) => [name, checked(name)]),
    ...COUNTS.map((name) => [name, number(name)]),
  ]);

export default function SchedulePage() {
  return (
    <NoticesFrame>
      <SettingsPanel<NoticeSettings>
        title={t('notice-pages:schedule')}
        hint={t('notice-pages:scheduleHint')}
        path="/settings/notices"
        read={read}
      >
        {(settings) => (
          <SimpleGrid cols={{ sm: 2 }}>
            {SWITCHES.map(([name, kind]) => (
              <Checkbox
                key={name}
                name={name}
                label={t(`notice-pages:kinds.${kind}`)}
                defaultChecked={settings[name]}
              />
            ))}
            {COUNTS.map((name) => (
              <Field
                key={name}
                name={name}
                type="number"
                min={0}
                label={t(`notice-pages:${name}`)}
                defaultValue={settings[name]}
                required
              />
            ))}
          </SimpleGrid>
        )}
      </SettingsPanel>
    </NoticesFrame>
  );
}
