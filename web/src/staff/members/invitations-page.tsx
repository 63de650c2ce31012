import { SimpleGrid } from '@mantine/core';
import { IconMailPlus } from '@tabler/icons-react';
import type { Invitation } from '../../../../src/members/invitation-routes.ts';
import type { Shape } from '../../api/reads.ts';
import { useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { Field } from '../../parts/fields.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { SecretForm } from '../secret-form.tsx';
import { STAFF } from '../words.ts';
import { PlacingFields } from './groups.tsx';
import { MembersFrame } from './members-frame.tsx';
import { GROUPS } from './words/groups.ts';
import { MEMBERS } from './words/members.ts';

function Invite() {
  const t = useWords(GROUPS);
  const { link } = useWords(STAFF);
  return (
    <DialogButton label={t.invite} variant="filled">
      {(close) => (
        <SecretForm<{ url: string | null; token: string }>
          path="/invitations"
          label={link}
          read={({ text, number }) => ({
            label: text('label'),
            group: text('group'),
            category: text('category'),
            days: number('days'),
            maxUses: number('maxUses'),
          })}
          secretOf={({ url, token }) => url ?? `${location.origin}/app/join#token=${token}`}
          onClose={close}
        >
          <Field name="label" label={t.label} maxLength={100} />
          <PlacingFields names={['group', 'category']} />
          <SimpleGrid cols={2}>
            <Field name="days" type="number" min={1} label={t.days} defaultValue={14} required />
            <Field name="maxUses" type="number" min={1} label={t.maxUses} placeholder={t.noLimit} />
          </SimpleGrid>
        </SecretForm>
      )}
    </DialogButton>
  );
}

export default function InvitationsPage() {
  const t = useWords(GROUPS);
  const names = useWords(STAFF);
  const { instant, dayOf } = useFormat();
  return (
    <MembersFrame actions={<Invite />}>
      <PagedTable<Shape<typeof Invitation>>
        label={useWords(MEMBERS).invitations}
        path="/invitations"
        empty={<Empty icon={IconMailPlus} title={t.noInvitations} hint={t.noInvitationsHint} />}
        columns={[
          { heading: t.label, cell: ({ label, createdAt }) => label ?? instant(createdAt) },
          { heading: names.group, cell: ({ group, category }) => dotted(group, category) },
          {
            heading: t.uses,
            cell: ({ uses, maxUses }) => (maxUses ? `${uses} / ${maxUses}` : uses),
          },
          { heading: t.expires, cell: ({ expiresAt }) => dayOf(expiresAt) },
          {
            heading: names.actions,
            kind: 'actions',
            cell: ({ id }) => (
              <Action
                size="xs"
                variant="default"
                request={['DELETE', `/invitations/${id}`]}
                confirm={{ title: t.withdraw, text: t.withdrawText }}
              >
                {t.withdraw}
              </Action>
            ),
          },
        ]}
      />
    </MembersFrame>
  );
}
