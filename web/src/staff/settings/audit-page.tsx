import { Group, Paper, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { Temporal } from 'temporal-polyfill';
import type { AuditEntry } from '../../../../src/audit/routes.ts';
import type { Shape } from '../../api/reads.ts';
import { useSession } from '../../api/session.ts';
import { useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { useFilters } from '../../parts/address.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Empty } from '../../parts/empty.tsx';
import { Filter } from '../../parts/filter.tsx';
import { TextLink } from '../../parts/links.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { DayFilter } from '../day-filter.tsx';
import { ChosenMember } from '../members/chosen-member.tsx';
import { MemberLink } from '../members/member-link.tsx';
import { REPORTS } from '../reports/words.ts';
import { STAFF } from '../words.ts';
import { SettingsFrame } from './settings-frame.tsx';
import { AUDITED } from './words/audited.ts';
import { SETTINGS } from './words/settings.ts';
import { UPKEEP } from './words/upkeep.ts';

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
  const names: Record<string, string> = useWords(AUDITED);
  const particulars = Object.entries(details ?? {}).map(
    ([name, value]) =>
      `${name}: ${Array.isArray(value) ? value.join(', ') : JSON.stringify(value)}`,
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
  const { book } = useWords(STAFF);
  return (
    <Group gap="xs">
      {memberName && <MemberLink id={memberId} name={memberName} />}
      {bookId && (
        <TextLink to={`/titles/copies/${bookId}`}>
          {book} #{bookId}
        </TextLink>
      )}
      {!memberName && !bookId && (
        <Text size="sm" c="dimmed">
          {target}
        </Text>
      )}
    </Group>
  );
}

export default function AuditPage() {
  const t = useWords(UPKEEP);
  const words = useWords(REPORTS);
  const { instant } = useFormat();
  const { timeZone } = useSession().library;
  const { from, to, ...filters } = useFilters('actorId', 'memberId', 'action', 'from', 'to');
  const actor = ({ actorId, actorName }: Entry) =>
    actorName ? (
      <TextLink to={`/settings/audit?actorId=${actorId}`}>{actorName}</TextLink>
    ) : (
      t.system
    );
  return (
    <SettingsFrame>
      <Paper>
        <Group gap="xs" mb="xs">
          <Filter
            name="action"
            label={t.what}
            anyLabel={t.anyAction}
            options={choicesOf(useWords(AUDITED))}
          />
          <DayFilter name="from" label={words.from} />
          <DayFilter name="to" label={words.to} />
          <ChosenMember name="actorId" label={t.actor} />
          <ChosenMember name="memberId" label={t.subject} />
        </Group>
        <PagedTable<Entry>
          label={useWords(SETTINGS).tabs['/audit']}
          path="/audit"
          query={{ ...filters, from: startOf(timeZone, from), before: startOf(timeZone, to, 1) }}
          empty={<Empty icon={IconHistory} title={t.noEntries} hint={t.noEntriesHint} />}
          columns={[
            { heading: t.when, cell: ({ at }) => instant(at) },
            { heading: t.actor, cell: actor },
            { heading: t.what, cell: (entry) => <What entry={entry} /> },
            { heading: t.subject, cell: (entry) => <Subject entry={entry} /> },
          ]}
        />
      </Paper>
    </SettingsFrame>
  );
}
