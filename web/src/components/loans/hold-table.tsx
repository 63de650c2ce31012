import { Group } from '@mantine/core';
import type { Hold } from '../../../../shared/api/holds.ts';
import { get, post, remove } from '../../api/calls.ts';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { titleOf } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { Field } from '../../ui/fields.tsx';
import { FormButton } from '../../ui/form-buttons.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { useBookColumn, useMemberColumn } from './columns.tsx';
import type { ListProps } from './loan-table.tsx';

function Stage({ hold: { position, status, expiresOn } }: { hold: Hold }) {
  const { day } = useFormat();
  if (status === 'ready' && expiresOn)
    return <Tag tone="info">{t('holds:until', { day: day(expiresOn) })}</Tag>;
  return <Tag>{position ? t('holds:inLine', { position }) : t(`holds:statuses.${status}`)}</Tag>;
}

function Extend({ hold }: { hold: Hold }) {
  const { day } = useFormat();
  if (hold.status !== 'ready' || !hold.expiresOn) return null;
  return (
    <FormButton
      size="xs"
      label={t('holds:extend')}
      title={titleOf(hold)}
      request={({ text }) =>
        post(`/holds/${hold.id}/extend`, { expiresOn: text('expiresOn') ?? undefined })
      }
      submit={t('holds:extend')}
      done={t('common:saved')}
    >
      <Field
        name="expiresOn"
        type="date"
        label={t('holds:keepUntil')}
        description={t('holds:extendHint', { day: day(hold.expiresOn) })}
        min={hold.expiresOn}
      />
    </FormButton>
  );
}

export function HoldTable({ query, ...table }: ListProps<'/holds'>) {
  const { dayOf } = useFormat();
  const cancel = (hold: Hold) =>
    !hold.endedAt && (
      <Action
        size="xs"
        variant="default"
        request={remove(`/holds/${hold.id}`)}
        confirm={{ title: titleOf(hold), text: t('holds:cancelText', { name: hold.memberName }) }}
      >
        {t('holds:cancel')}
      </Action>
    );
  return (
    <PagedTable
      {...table}
      list={get('/holds', query)}
      columns={[
        ...useBookColumn(query),
        ...useMemberColumn(query),
        { heading: t('holds:placed'), cell: ({ placedAt }) => dayOf(placedAt) },
        { heading: t('staff:status'), cell: (hold) => <Stage hold={hold} /> },
        {
          heading: t('staff:actions'),
          kind: 'actions',
          cell: (hold) => (
            <Group gap={6} justify="end" wrap="nowrap" w="max-content" ml="auto">
              <Extend hold={hold} />
              {cancel(hold)}
            </Group>
          ),
        },
      ]}
    />
  );
}
