import { Button, Group, Stack, TextInput } from '@mantine/core';
import { IconCalendar } from '@tabler/icons-react';
import type { SubmitEvent } from 'react';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { inTurn } from '../../scanner/turns.ts';
import { change, station } from '../station/station.ts';
import { WORDS } from '../words.ts';

/** Sets a due day ahead, or a return day gone by, for the next scans. In a dialog, where no scan can land. */
export function DayChoice({ name }: { name: 'dueOn' | 'returnedOn' }) {
  const t = useWords(WORDS)[name];
  const { save } = useWords(COMMON);
  const { today, dayWithWeekday } = useFormat();
  const day = station.usePart((present) => present[name]);

  function choose(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const chosen = String(new FormData(event.currentTarget).get(name)) || undefined;
    inTurn(() => change({ [name]: chosen }));
  }

  return (
    <DialogButton
      size="compact-sm"
      variant={day ? 'light' : 'subtle'}
      leftSection={<IconCalendar size={16} />}
      style={{ alignSelf: 'center' }}
      label={day ? t.chosen(dayWithWeekday(day)) : t.title}
      title={t.title}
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
              label={t.label}
              description={t.hint}
              {...(name === 'dueOn' ? { min: today() } : { max: today() })}
              defaultValue={day}
            />
            <Group justify="end">
              <Button type="submit">{save}</Button>
            </Group>
          </Stack>
        </form>
      )}
    </DialogButton>
  );
}
