import { Group, Paper, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { AuditEntry } from '../../../../src/audit/routes.ts';
import type { Shape } from '../../api/reads.ts';
import { type Format, useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { Empty } from '../../parts/empty.tsx';
import { Filter, useFilters } from '../../parts/filter.tsx';
import { TextLink } from '../../parts/links.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { ChosenMember } from '../members/chosen-member.tsx';
import { MemberLink } from '../members/roll.tsx';
import { ROLL } from '../members/words.ts';
import { DayFilter } from '../reports/controls.tsx';
import { REPORTS } from '../reports/words.ts';
import { SettingsFrame } from './settings-frame.tsx';
import { SETTINGS } from './words.ts';
import { AUDITED } from './words-actions.ts';
import { UPKEEP } from './words-upkeep.ts';

type Entry = Shape<typeof AuditEntry>;

const HOUR_MS = 3_600_000;

/** When a day, or one some days later, begins in the library. Time zones differ by quarter hours. */
function startOf({ isoDay }: Format, day: string | null, daysLater = 0) {
  const inUtc = Date.parse(day ?? '') + daysLater * 24 * HOUR_MS;
  if (Number.isNaN(inUtc)) return null;
  const wanted = new Date(inUtc).toJSON().slice(0, 10);
  let start = new Date(inUtc - 14 * HOUR_MS);
  while (isoDay(start.toJSON()) < wanted && start.getTime() < inUtc + 12 * HOUR_MS) {
    start = new Date(start.getTime() + HOUR_MS / 4);
  }
  return start.toJSON();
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
  const { book } = useWords(ROLL);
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
  const format = useFormat();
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
          query={{ ...filters, from: startOf(format, from), before: startOf(format, to, 1) }}
          empty={<Empty icon={IconHistory} title={t.noEntries} hint={t.noEntriesHint} />}
          columns={[
            { heading: t.when, cell: ({ at }) => format.instant(at) },
            { heading: t.actor, cell: actor },
            { heading: t.what, cell: (entry) => <What entry={entry} /> },
            { heading: t.subject, cell: (entry) => <Subject entry={entry} /> },
          ]}
        />
      </Paper>
    </SettingsFrame>
  );
}
