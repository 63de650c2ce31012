import { Group, Paper, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { Temporal } from 'temporal-polyfill';
import type { AuditEntry } from '../../../../shared/api/audit.ts';
import { get } from '../../api/calls.ts';
import type { Shape } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { ChosenMember } from '../../components/members/chosen-member.tsx';
import { MemberLink } from '../../components/members/member-link.tsx';
import { useFormat } from '../../i18n/format.ts';
import { labelled, t, texts } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { useFilters } from '../../ui/address.ts';
import { choicesOf } from '../../ui/choices.ts';
import { DayFilter } from '../../ui/day-filter.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Filter } from '../../ui/filter.tsx';
import { Hint } from '../../ui/hint.tsx';
import { TextLink } from '../../ui/links.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { SettingsFrame } from './settings-frame.ts';

type Entry = Shape<typeof AuditEntry>;

/** When a day, or one some days later, begins in a time zone. */
function startOf(timeZone: string, day: string | null, days = 0) {
  const valid = new Date(day ?? '').toJSON()?.slice(0, 10);
  if (!valid) return null;
  return Temporal.PlainDate.from(valid)
    .add({ days })
    .toZonedDateTime(timeZone)
    .toInstant()
    .toJSON();
}

function What({ entry: { action, summary, details } }: { entry: Entry }) {
  const names: Record<string, string> = texts('audit-actions:names');
  const { list } = useFormat();
  const particulars = Object.entries(details ?? {}).map(([name, value]) =>
    labelled(name, Array.isArray(value) ? list(value) : JSON.stringify(value)),
  );
  return (
    <>
      {names[action] ?? summary}
      <Text size="xs" c="dimmed">
        {dotted(...particulars)}
      </Text>
    </>
  );
}

function Subject({ entry: { memberId, memberName, bookId, target } }: { entry: Entry }) {
  return (
    <Group gap="xs">
      {memberName && <MemberLink id={memberId} name={memberName} />}
      {bookId && (
        <TextLink to={`/titles/copies/${bookId}`}>{t('staff:bookId', { id: bookId })}</TextLink>
      )}
      {!memberName && !bookId && <Hint>{target}</Hint>}
    </Group>
  );
}

export default function AuditPage() {
  const { instant } = useFormat();
  const { timeZone } = useSession().library;
  const { from, to, ...filters } = useFilters('actorId', 'memberId', 'action', 'from', 'to');
  const actor = ({ actorId, actorName }: Entry) =>
    actorName ? (
      <TextLink to={`/settings/audit?actorId=${actorId}`}>{actorName}</TextLink>
    ) : (
      t('admin:system')
    );
  return (
    <SettingsFrame>
      <Paper>
        <Group gap="xs" mb="xs">
          <Filter
            name="action"
            label={t('admin:what')}
            anyLabel={t('admin:anyAction')}
            options={choicesOf(texts('audit-actions:names'))}
          />
          <DayFilter name="from" label={t('statistics:from')} />
          <DayFilter name="to" label={t('statistics:to')} />
          <ChosenMember name="actorId" label={t('admin:actor')} />
          <ChosenMember name="memberId" label={t('admin:subject')} />
        </Group>
        <PagedTable
          label={t('settings:tabs.audit')}
          list={get('/audit', {
            ...filters,
            from: startOf(timeZone, from),
            before: startOf(timeZone, to, 1),
          })}
          empty={<Empty icon={IconHistory} {...texts('admin:noEntries')} />}
          columns={[
            { heading: t('admin:when'), cell: ({ at }) => instant(at) },
            { heading: t('admin:actor'), cell: actor },
            { heading: t('admin:what'), cell: (entry) => <What entry={entry} /> },
            { heading: t('admin:subject'), cell: (entry) => <Subject entry={entry} /> },
          ]}
        />
      </Paper>
    </SettingsFrame>
  );
}
