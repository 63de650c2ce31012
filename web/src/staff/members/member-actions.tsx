import { useLocation } from 'wouter';
import type { Member } from '../../../../src/members/member.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { EditForm } from '../../parts/edit-form.tsx';
import { Field } from '../../parts/fields.tsx';
import { Form } from '../../parts/form.tsx';
import { Overridable } from '../../parts/overridable.tsx';
import { Panel } from '../../parts/page.tsx';
import { toast } from '../../parts/toasts.tsx';
import { TitlePicker } from '../books/title-picker.tsx';
import { STAFF } from '../words.ts';
import { MemberInputs, readMember } from './member-fields.tsx';
import { MEMBERS } from './words/members.ts';

export function EditMember({ member }: { member: Member }) {
  return (
    <DialogButton label={useWords(STAFF).edit} title={member.name} isWide>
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

export function PlaceHold({ memberId }: { memberId: number }) {
  const t = useWords(MEMBERS);
  return (
    <DialogButton label={t.placeHold} size="xs" isWide>
      {(close) => (
        <TitlePicker
          button={(titleId) => (
            <Overridable
              path="/holds"
              body={{ memberId, titleId }}
              label={t.hold}
              onDone={() => {
                toast(t.held);
                close();
              }}
            />
          )}
        />
      )}
    </DialogButton>
  );
}
