import { IconKey } from '@tabler/icons-react';
import { useState } from 'react';
import { get, post, remove, UNKEYED } from '../../api/calls.ts';
import { useRead } from '../../api/reads.ts';
import { MemberLink } from '../../components/members/member-link.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { Empty } from '../../ui/empty.tsx';
import { ChoiceField, Field, NumberField } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { SearchBox } from '../../ui/search-box.tsx';
import { SecretButton } from '../../ui/secret-button.tsx';
import { actionsColumn } from '../../ui/table.tsx';
import { TablePanel } from '../../ui/table-panel.tsx';
import { SettingsFrame } from './settings-frame.ts';

function HolderField() {
  const [q, setQ] = useState('');
  const { data } = useRead(q ? get('/members', { q, limit: 20 }) : null);
  const found = data?.items.map(({ id, name, card, role }) => ({
    value: String(id),
    label: dotted(name, card, t(`common:roles.${role}`)),
  }));
  return (
    <>
      <ChoiceField
        name="memberId"
        label={t('admin:holder')}
        required={!!q}
        data={q ? (found ?? []) : [{ value: '', label: t('admin:you') }]}
      />
      <SearchBox label={t('admin:findHolder')} value={q} onSearch={setQ} />
    </>
  );
}

const readToken = ({ trimmed, number }: Fields) => ({
  name: trimmed('name'),
  days: number('days'),
  memberId: number('memberId') ?? undefined,
});

function NewToken() {
  return (
    <SecretButton
      label={t('admin:newToken')}
      secretLabel={t('admin:token')}
      request={(fields) => post('/tokens', readToken(fields), UNKEYED)}
      secretOf={({ token }) => token}
    >
      <Field name="name" label={t('admin:tokenName')} required maxLength={100} />
      <NumberField name="days" min={1} label={t('admin:days')} placeholder={t('admin:never')} />
      <HolderField />
    </SecretButton>
  );
}

export default function TokensPage() {
  const { dayOf } = useFormat();

  return (
    <SettingsFrame>
      <TablePanel
        title={t('settings:tabs.tokens')}
        hint={t('admin:tokensHint')}
        actions={<NewToken />}
        list={get('/tokens')}
        empty={<Empty icon={IconKey} title={t('admin:noTokens')} />}
        columns={[
          { heading: t('admin:tokenName'), cell: ({ name }) => name },
          {
            heading: t('admin:holder'),
            cell: ({ memberId, memberName }) => <MemberLink id={memberId} name={memberName} />,
          },
          { heading: t('staff:role'), cell: ({ role }) => t(`common:roles.${role}`) },
          { heading: t('admin:made'), cell: ({ createdAt }) => createdAt && dayOf(createdAt) },
          {
            heading: t('admin:expires'),
            cell: ({ expiresAt }) => (expiresAt ? dayOf(expiresAt) : t('admin:never')),
          },
          actionsColumn(({ id, name }: { id: number; name: string | null }) => (
            <Action
              size="xs"
              variant="default"
              request={remove(`/tokens/${id}`)}
              confirm={{ title: name ?? t('admin:token'), text: t('admin:revokeText') }}
            >
              {t('admin:revoke')}
            </Action>
          )),
        ]}
      />
    </SettingsFrame>
  );
}
