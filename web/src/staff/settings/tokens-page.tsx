import { IconKey } from '@tabler/icons-react';
import { useState } from 'react';
import type { Member } from '../../../../src/members/member.ts';
import type { Token } from '../../../../src/members/token-routes.ts';
import { type ListPage, type Shape, useRead } from '../../api/reads.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { Empty } from '../../parts/empty.tsx';
import { ChoiceField, Field } from '../../parts/fields.tsx';
import { Panel } from '../../parts/page.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { MemberLink } from '../members/member-link.tsx';
import { SecretForm } from '../secret-form.tsx';
import { STAFF } from '../words.ts';
import { SettingsFrame } from './settings-frame.tsx';
import { SETTINGS } from './words/settings.ts';
import { UPKEEP } from './words/upkeep.ts';

function HolderField() {
  const t = useWords(UPKEEP);
  const { roles } = useWords(COMMON);
  const [q, setQ] = useState('');
  const { data } = useRead<ListPage<Member>>(q ? '/members' : null, { q, limit: 20 });
  const found = data?.items.map(({ id, name, card, role }) => ({
    value: String(id),
    label: dotted(name, card, roles[role]),
  }));
  return (
    <>
      <ChoiceField
        name="memberId"
        label={t.holder}
        required={!!q}
        data={q ? (found ?? []) : [{ value: '', label: t.you }]}
      />
      <SearchBox label={t.findHolder} value={q} onSearch={setQ} />
    </>
  );
}

function NewToken() {
  const t = useWords(UPKEEP);
  return (
    <DialogButton label={t.newToken} variant="filled">
      {(close) => (
        <SecretForm<{ token: string }>
          path="/tokens"
          label={t.token}
          read={({ text, number }) => ({
            name: text('name'),
            days: number('days'),
            memberId: number('memberId') ?? undefined,
          })}
          secretOf={({ token }) => token}
          onClose={close}
        >
          <Field name="name" label={t.tokenName} required maxLength={100} />
          <Field name="days" type="number" min={1} label={t.days} placeholder={t.never} />
          <HolderField />
        </SecretForm>
      )}
    </DialogButton>
  );
}

export default function TokensPage() {
  const t = useWords(UPKEEP);
  const names = useWords(STAFF);
  const { roles } = useWords(COMMON);
  const { dayOf } = useFormat();
  const title = useWords(SETTINGS).tabs['/tokens'];
  return (
    <SettingsFrame>
      <Panel title={title} hint={t.tokensHint} actions={<NewToken />}>
        <PagedTable<Shape<typeof Token>>
          label={title}
          path="/tokens"
          empty={<Empty icon={IconKey} title={t.noTokens} />}
          columns={[
            { heading: t.tokenName, cell: ({ name }) => name },
            {
              heading: t.holder,
              cell: ({ memberId, memberName }) => <MemberLink id={memberId} name={memberName} />,
            },
            { heading: names.role, cell: ({ role }) => roles[role] },
            { heading: t.made, cell: ({ createdAt }) => createdAt && dayOf(createdAt) },
            {
              heading: t.expires,
              cell: ({ expiresAt }) => (expiresAt ? dayOf(expiresAt) : t.never),
            },
            {
              heading: names.actions,
              kind: 'actions',
              cell: ({ id, name }) => (
                <Action
                  size="xs"
                  variant="default"
                  request={['DELETE', `/tokens/${id}`]}
                  confirm={{ title: name ?? t.token, text: t.revokeText }}
                >
                  {t.revoke}
                </Action>
              ),
            },
          ]}
        />
      </Panel>
    </SettingsFrame>
  );
}
