import { Checkbox, Group, Text, TextInput } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { type Call, get, patch } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { useFormat } from '../../i18n/format.ts';
import { labelled, t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { closureOf, daysIfMostOfYear, isReversed, MODEL_YEAR, type Span } from './closure-span.ts';
import { SettingsFrame } from './settings-frame.ts';

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

const NO_SPAN: Span = { first: '', last: '', isYearly: false };

function NewClosure({ saving }: { saving: (closure: string) => Call<unknown> }) {
  const [span, setSpan] = useState(NO_SPAN);
  const change = (part: Partial<Span>) => setSpan({ ...span, ...part });
  const days = daysIfMostOfYear(span);
  return (
    <Form
      request={() => saving(closureOf(span))}
      onDone={() => setSpan(NO_SPAN)}
      submit={t('settings:addClosure')}
      submitLook={{ disabled: isReversed(span) }}
    >
      <Group align="end">
        <TextInput
          type="date"
          label={t('settings:first')}
          value={span.first}
          onChange={({ target }) => change({ first: target.value })}
          required
        />
        <TextInput
          type="date"
          label={t('settings:last')}
          value={span.last}
          onChange={({ target }) => change({ last: target.value })}
        />
        <Checkbox
          label={t('settings:yearly')}
          checked={span.isYearly}
          onChange={({ target }) => change({ isYearly: target.checked })}
          mb={8}
        />
      </Group>
      {isReversed(span) && <Notice tone="bad">{t('validation:reversedRange')}</Notice>}
      {days && (
        <>
          <Notice tone="warn">{t('settings:mostOfYear', { days })}</Notice>
          <Checkbox key={days} label={t('settings:reallyClosed')} required />
        </>
      )}
    </Form>
  );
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
      <NewClosure saving={(closure) => saving([...closedDates, closure])} />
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
