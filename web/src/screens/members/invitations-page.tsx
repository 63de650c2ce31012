import { SimpleGrid } from '@mantine/core';
import { IconMailPlus } from '@tabler/icons-react';
import { get, post, remove, UNKEYED } from '../../api/calls.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Field, NumberField } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { each } from '../../ui/form-values.ts';
import { SecretButton } from '../../ui/secret-button.tsx';
import { actionsColumn, PagedTable } from '../../ui/table.tsx';
import { MembersFrame } from './members-frame.tsx';

const readInvitation = ({ text, number, count }: Fields) => ({
  ...each(['label', 'group', 'category'], text),
  days: count('days'),
  maxUses: number('maxUses'),
});

function Invite() {
  return (
    <SecretButton
      label={t('classes:invite')}
      secretLabel={t('staff:link')}
      request={(fields) => post('/invitations', readInvitation(fields), UNKEYED)}
      secretOf={({ url, token }) => url ?? `${location.origin}/app/join#token=${token}`}
    >
      <Field name="label" label={t('classes:label')} maxLength={100} />
      <PlacingFields names={['group', 'category']} />
      <SimpleGrid cols={2}>
        <NumberField name="days" min={1} label={t('classes:days')} defaultValue={14} required />
        <NumberField
          name="maxUses"
          min={1}
          label={t('classes:maxUses')}
          placeholder={t('classes:noLimit')}
        />
      </SimpleGrid>
    </SecretButton>
  );
}

export default function InvitationsPage() {
  const { instant, dayOf } = useFormat();
  return (
    <MembersFrame actions={<Invite />}>
      <PagedTable
        label={t('members:invitations')}
        list={get('/invitations')}
        empty={<Empty icon={IconMailPlus} {...texts('classes:noInvitations')} />}
        columns={[
          {
            heading: t('classes:label'),
            cell: ({ label, createdAt }) => label ?? instant(createdAt),
          },
          { heading: t('staff:group'), cell: ({ group, category }) => dotted(group, category) },
          {
            heading: t('classes:uses'),
            cell: ({ uses, maxUses }) => (maxUses ? `${uses} / ${maxUses}` : uses),
          },
          { heading: t('classes:expires'), cell: ({ expiresAt }) => dayOf(expiresAt) },
          actionsColumn(({ id }: { id: number }) => (
            <Action
              size="xs"
              variant="default"
              request={remove(`/invitations/${id}`)}
              confirm={{ title: t('classes:withdraw'), text: t('classes:withdrawText') }}
            >
              {t('classes:withdraw')}
            </Action>
          )),
        ]}
      />
    </MembersFrame>
  );
}
