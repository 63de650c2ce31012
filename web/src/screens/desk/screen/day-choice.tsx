import { Button, Group, Stack, TextInput } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import type { SubmitEvent } from 'react';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { inTurn } from '../../../ui/scanner/turns.ts';
import { backdate, change, station } from '../station/station.ts';

/** Sets a due day ahead, or a return day gone by, for the next scans. In a dialog, where no scan can land. */
export function DayChoice({ name }: { name: 'dueOn' | 'returnedOn' }) {
  const { today, dayWithWeekday } = useFormat();
  const day = station.usePart((present) => present[name]);

  function choose(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const chosen = String(new FormData(event.currentTarget).get(name)) || undefined;
    inTurn(() => (name === 'dueOn' ? change({ dueOn: chosen }) : backdate(chosen)));
  }

  return (
    <DialogButton
      size="compact-sm"
      variant={day ? 'light' : 'subtle'}
      leftSection={<IconCalendar size={16} />}
      style={{ alignSelf: 'center' }}
      label={
        day && name === 'dueOn'
          ? t('desk:dueOn.chosen', { day: dayWithWeekday(day) })
          : t(`desk:${name}.title`)
      }
      title={t(`desk:${name}.title`)}
    >
      {(close) => (
        <form
          onSubmit={(event) => {
            choose(event);
            close();
          }}
        >
          <Stack>
            <TextInput
              type="date"
              name={name}
              label={t(`desk:${name}.label`)}
              description={t(`desk:${name}.hint`)}
              {...(name === 'dueOn' ? { min: today() } : { max: today() })}
              defaultValue={day}
            />
            <Group justify="end">
              <Button type="submit">{t('common:save')}</Button>
            </Group>
          </Stack>
        </form>
      )}
    </DialogButton>
  );
}

/** On show in either mode for as long as returns are backdated. */
export function BackdatingNotice() {
  const { dayWithWeekday } = useFormat();
  const day = station.usePart(({ returnedOn }) => returnedOn);
  if (!day) return null;
  const stop = (
    <Button size="xs" variant="default" onClick={() => inTurn(() => backdate(undefined))}>
      {t('desk:returnedOn.stop')}
    </Button>
  );
  return (
    <Notice tone="warn" action={stop}>
      <strong>{t('desk:returnedOn.chosen', { day: dayWithWeekday(day) })}</strong>
    </Notice>
  );
}
