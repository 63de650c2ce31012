import { Text } from '@mantine/core';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { FoundTitle } from '../../../../src/catalogue/title.ts';
import type { Member } from '../../../../src/members/member.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { EditForm } from '../../parts/edit-form.tsx';
import { Field } from '../../parts/fields.tsx';
import { Form } from '../../parts/form.tsx';
import { Panel } from '../../parts/page.tsx';
import { SearchBox } from '../../parts/search-box.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { toast } from '../../parts/toasts.tsx';
import { TitleLine } from '../books/title-line.tsx';
import { Overridable } from '../loans/overridable.tsx';
import { MemberInputs, readMember } from './member-fields.tsx';
import { MEMBERS, ROLL } from './words.ts';

export function EditMember({ member }: { member: Member }) {
  return (
    <DialogButton label={useWords(ROLL).edit} title={member.name} isWide>
      {(close) => (
        <EditForm path={`/members/${member.id}`} stored={member} read={readMember} onClose={close}>
          {(shown) => <MemberInputs member={shown} />}
        </EditForm>
      )}
    </DialogButton>
  );
}

export function Blocking({ member: { id, blocked } }: { member: Member }) {
  const t = useWords(MEMBERS);
  const path = `/members/${id}`;
  if (blocked) {
    return (
      <Action variant="default" request={['PATCH', path, { blocked: false, blockReason: null }]}>
        {t.unblock}
      </Action>
    );
  }
  return (
    <DialogButton label={t.block}>
      {(close) => (
        <Form
          request={({ text }) => [
            'PATCH',
            path,
            { blocked: true, blockReason: text('blockReason') },
          ]}
          submit={t.block}
          onDone={close}
          onCancel={close}
        >
          <Field
            name="blockReason"
            label={t.blockReason}
            description={t.blockHint}
            maxLength={500}
          />
        </Form>
      )}
    </DialogButton>
  );
}

export function Leaving({ member: { id, name, retiredAt } }: { member: Member }) {
  const t = useWords(MEMBERS);
  const [, navigate] = useLocation();
  const steps = [{ who: { ids: [id] }, set: { retired: !retiredAt } }];
  const buttons = (
    <>
      <Action
        variant="default"
        request={['POST', '/members/bulk', { steps }]}
        confirm={retiredAt ? undefined : { title: name, text: t.retireText }}
      >
        {retiredAt ? t.restore : t.retire}
      </Action>
      <Action
        variant="light"
        color="red"
        request={['DELETE', `/members/${id}`]}
        confirm={{ title: name, text: t.eraseText(name) }}
        done={t.erased}
        onDone={() => navigate('/members', { replace: true })}
      >
        {t.erase}
      </Action>
    </>
  );
  return <Panel title={t.leaving} hint={t.leavingHint} actions={buttons} />;
}

function TitleChoice({ memberId, onDone }: { memberId: number; onDone: () => void }) {
  const t = useWords(MEMBERS);
  const names = useWords(ROLL);
  const [q, setQ] = useState('');
  const hold = ({ id: titleId }: FoundTitle) => (
    <Overridable
      path="/holds"
      body={{ memberId, titleId }}
      label={t.hold}
      onDone={() => {
        toast(t.held);
        onDone();
      }}
    />
  );
  return (
    <>
      <SearchBox label={t.findTitle} value={q} onSearch={setQ} />
      {q && (
        <PagedTable<FoundTitle>
          label={t.placeHold}
          path="/titles"
          query={{ q, limit: 5 }}
          empty={<Text c="dimmed">{t.noTitle}</Text>}
          columns={[
            { heading: names.book, cell: (title) => <TitleLine book={title} /> },
            { heading: names.actions, kind: 'actions', cell: hold },
          ]}
        />
      )}
    </>
  );
}

export function PlaceHold({ memberId }: { memberId: number }) {
  return (
    <DialogButton label={useWords(MEMBERS).placeHold} size="xs" isWide>
      {(close) => <TitleChoice memberId={memberId} onDone={close} />}
    </DialogButton>
  );
}
