import { Checkbox, Group, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { get, patch } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { labelled, t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/page.tsx';
import { SettingsFrame } from './settings-frame.ts';

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

/** A leap year whose first day was a Monday. */
const MODEL_YEAR = 2024;

function readClosure({ text, checked }: Fields) {
  const days = [...new Set([text('first'), text('last')])].filter((day) => day !== null);
  return days.map((day) => (checked('yearly') ? day.slice(5) : day)).join('/');
}

function Closures({ closedDates, etag }: { closedDates: string[]; etag: string }) {
  const { day, dayWithoutYear } = useFormat();
  function describe(closure: string) {
    const isYearly = /^\d\d-/.test(closure);
    const days = closure
      .split('/')
      .map((one) => (isYearly ? dayWithoutYear(`${MODEL_YEAR}-${one}`) : day(one)));
    return dotted(days.join(' – '), isYearly && t('settings:yearly'));
  }
  // The list is replaced whole, so it must still be the one that is on show.
  const saving = (dates: string[]) =>
    patch(
      '/settings',
      { closedDates: [...new Set(dates)].sort() },
      { headers: { 'if-match': etag } },
    );
  return (
    <>
      <Group gap="xs">
        {closedDates.length === 0 && <Text c="dimmed">{t('settings:noClosures')}</Text>}
        {closedDates.map((closure) => (
          <Action
            key={closure}
            variant="light"
            aria-label={labelled(t('staff:remove'), describe(closure))}
            rightSection={<IconX size={16} aria-hidden />}
            request={saving(closedDates.filter((other) => other !== closure))}
          >
            {describe(closure)}
          </Action>
        ))}
      </Group>
      <Form
        request={(fields) => saving([...closedDates, readClosure(fields)])}
        onDone={(_saved, form) => form.reset()}
        submit={t('settings:addClosure')}
      >
        <Group align="end">
          <Field name="first" type="date" label={t('settings:first')} required />
          <Field name="last" type="date" label={t('settings:last')} />
          <Checkbox name="yearly" label={t('settings:yearly')} mb={8} />
        </Group>
      </Form>
    </>
  );
}

export default function CalendarPage() {
  const read = useRead(get('/settings'));
  const format = useFormat();
  return (
    <SettingsFrame>
      <SettingsPanel
        title={t('settings:closedWeekdays')}
        hint={t('settings:closedHint')}
        source={get('/settings')}
        request={({ all }) =>
          patch('/settings', { closedWeekdays: all('closedWeekdays').map(Number) })
        }
      >
        {({ closedWeekdays }) => (
          <Group>
            {WEEKDAYS.map((weekday) => (
              <Checkbox
                key={weekday}
                name="closedWeekdays"
                value={weekday}
                label={format.weekday(Date.UTC(MODEL_YEAR, 0, weekday))}
                defaultChecked={closedWeekdays.includes(weekday)}
              />
            ))}
          </Group>
        )}
      </SettingsPanel>
      <Panel title={t('settings:holidays')}>
        <Loaded read={read}>
          {({ closedDates }) => <Closures closedDates={closedDates} etag={read.etag as string} />}
        </Loaded>
      </Panel>
    </SettingsFrame>
  );
}
