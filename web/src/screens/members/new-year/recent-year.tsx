import { Button, Group, Stack, Text } from '@mantine/core';
import type { Roll, UndoneYear } from '../../../../../shared/api/school-years.ts';
import { post } from '../../../api/calls.ts';
import type { Shape } from '../../../api/reads.ts';
import { MemberLink } from '../../../components/members/member-link.tsx';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { classOf, dotted } from '../../../i18n/names.ts';
import { Action } from '../../../ui/action.tsx';
import { Figures } from '../../../ui/figures.tsx';
import { SecondaryLink } from '../../../ui/links.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Panel } from '../../../ui/page.tsx';
import { DataTable } from '../../../ui/table.tsx';

export type Undone = Shape<typeof UndoneYear>;

function ChangedSince({ members }: { members: Undone['changedSince'] }) {
  if (members.length === 0) return null;
  const label = t('classes:year.changedSince', { count: members.length });
  return (
    <>
      <Notice tone="warn">{label}</Notice>
      <DataTable
        label={label}
        items={members}
        columns={[
          { heading: t('staff:name'), cell: ({ id, name }) => <MemberLink id={id} name={name} /> },
          { heading: t('staff:class'), cell: classOf },
          { heading: t('staff:number'), cell: ({ number }) => number },
        ]}
      />
    </>
  );
}

export function UndoReport({ undone }: { undone: Undone }) {
  const { restored, erased, holdsReopened, holdsNotReopened: lost } = undone;
  return (
    <Panel title={t('classes:year.undone')}>
      <Figures
        figures={[
          { label: t('classes:year.restored'), value: restored },
          holdsReopened > 0 && { label: t('classes:year.holdsBack'), value: holdsReopened },
          lost > 0 && { label: t('classes:year.holdsLost'), value: lost, tone: 'warn' },
          erased > 0 && { label: t('classes:year.erased'), value: erased, tone: 'warn' },
        ]}
      />
      <ChangedSince members={undone.changedSince} />
    </Panel>
  );
}

type Year = NonNullable<Roll['recent']>;

/** Most of these books are not overdue yet, so no slip names them. */
function LeaversWithBooks({ leavers }: { leavers: Year['leaversWithBooks'] }) {
  if (leavers.length === 0) return null;
  const title = t('classes:year.withBooks');
  return (
    <Panel title={title}>
      <DataTable
        label={title}
        items={leavers}
        columns={[
          { heading: t('staff:name'), cell: ({ id, name }) => <MemberLink id={id} name={name} /> },
          { heading: t('staff:class'), cell: classOf },
          {
            heading: t('classes:stillOut'),
            cell: ({ loans }) => dotted(...loans.map((loan) => loan.title)),
          },
        ]}
      />
    </Panel>
  );
}

interface Props {
  year: Year;
  onUndone: (undone: Undone) => void;
  onAnother: () => void;
}

export function RecentYear({ year, onUndone, onAnother }: Props) {
  const { instant } = useFormat();
  const { id, startedAt, moved, retired } = year;
  const text = (
    <Stack>
      <Text>{t('classes:year.undoText')}</Text>
      <ChangedSince members={year.changedSince} />
    </Stack>
  );
  return (
    <>
      <Panel title={t('classes:year.started', { at: instant(startedAt) })}>
        <Figures
          figures={[
            { label: t('classes:year.moving'), value: moved },
            { label: t('staff:leavers'), value: retired },
          ]}
        />
        <Group gap="xs">
          <SecondaryLink to="/notices?class=left%3Dtrue">{t('classes:year.slips')}</SecondaryLink>
          <Action
            variant="default"
            request={post(`/school-years/${id}/undo`)}
            confirm={{ title: t('classes:year.undo'), text }}
            onDone={onUndone}
          >
            {t('classes:year.undo')}
          </Action>
          <Button variant="subtle" onClick={onAnother}>
            {t('classes:year.another')}
          </Button>
        </Group>
      </Panel>
      <LeaversWithBooks leavers={year.leaversWithBooks} />
    </>
  );
}
