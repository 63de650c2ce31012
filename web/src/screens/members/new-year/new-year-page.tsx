import { Button, Stack } from '@mantine/core';
import { IconSchool } from '@tabler/icons-react';
import { type FormEvent, useState } from 'react';
import type { Roll } from '../../../../../shared/api/school-years.ts';
import { get } from '../../../api/calls.ts';
import { useRead } from '../../../api/reads.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t, texts } from '../../../i18n/messages.ts';
import { Empty } from '../../../ui/empty.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Page } from '../../../ui/page.tsx';
import { ClassFates } from './class-fates.tsx';
import { isPupil, NO_CHOICES, planClasses } from './plan.ts';
import { Preview, type Previewed } from './preview.tsx';
import { RecentYear, type Undone, UndoReport } from './recent-year.tsx';
import { type Choosing, WhoMoves } from './who-moves.tsx';

interface PlannerProps extends Choosing {
  roll: Roll;
  onPreview: (plan: Previewed) => void;
}

function Planner({ roll: { members, version, recent }, onPreview, ...choosing }: PlannerProps) {
  const { instant } = useFormat();
  if (members.length === 0) return <Empty icon={IconSchool} {...texts('classes:noClasses')} />;
  const { choices } = choosing;
  const classes = planClasses(members, choices);
  function preview(event: FormEvent) {
    event.preventDefault();
    const others = members.filter((person) => !isPupil(person, choices));
    const { keepNumbers } = choices;
    onPreview({ classes, others, version, keepNumbers, ...(recent && { after: recent.id }) });
  }
  return (
    <form onSubmit={preview}>
      <Stack gap="lg">
        {recent && (
          <Notice tone="warn">{t('classes:year.again', { at: instant(recent.startedAt) })}</Notice>
        )}
        <WhoMoves roll={members} {...choosing} />
        <ClassFates classes={classes} {...choosing} />
        <Button type="submit" ml="auto">
          {t('classes:preview')}
        </Button>
      </Stack>
    </form>
  );
}

export default function NewYearPage() {
  const read = useRead(get('/school-years/roll'));
  const [choices, setChoices] = useState(NO_CHOICES);
  const [plan, setPlan] = useState<Previewed>();
  const [undone, setUndone] = useState<Undone>();
  /** The recent year in spite of which the librarian asked for another. */
  const [despite, setDespite] = useState<number>();
  function closePreview() {
    setPlan(undefined);
    read.reload();
  }
  function finish() {
    setChoices({ ...choices, fates: {} });
    setUndone(undefined);
    closePreview();
  }

  function step(roll: Roll) {
    const { recent } = roll;
    if (plan) return <Preview plan={plan} onBack={closePreview} onDone={finish} />;
    if (recent && recent.id !== despite) {
      return (
        <RecentYear year={recent} onUndone={setUndone} onAnother={() => setDespite(recent.id)} />
      );
    }
    return <Planner roll={roll} choices={choices} onChange={setChoices} onPreview={setPlan} />;
  }
  return (
    <Page
      title={t('classes:newYear')}
      back={{ to: '/members/classes', label: t('members:classes') }}
    >
      {undone && !plan && <UndoReport undone={undone} />}
      <Loaded read={read}>{step}</Loaded>
    </Page>
  );
}
