import { useLocation } from 'wouter';
import type { Member } from '../../../../shared/api/members.ts';
import { patch, post, remove } from '../../api/calls.ts';
import { TitlePicker } from '../../components/books/title-picker.tsx';
import { Overridable } from '../../components/loans/overridable.tsx';
import { announceErasure } from '../../components/scans/erasures.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Field } from '../../ui/fields.tsx';
import { EditButton, FormButton } from '../../ui/form-buttons.tsx';
import { Panel } from '../../ui/page.tsx';
import { toast } from '../../ui/toasts.tsx';
import { EraseText } from './erase-text.tsx';
import { MemberInputs, readMember } from './member-fields.tsx';

export function EditMember({ member }: { member: Member }) {
  return (
    <EditButton
      title={member.name}
      stored={member}
      draft={`/members/${member.id}`}
      request={(fields) => patch(`/members/${member.id}`, readMember(fields))}
    >
      <MemberInputs />
    </EditButton>
  );
}

export function Blocking({ member: { id, blocked } }: { member: Member }) {
  const path = `/members/${id}` as const;
  if (blocked) {
    return (
      <Action variant="default" request={patch(path, { blocked: false, blockReason: null })}>
        {t('members:unblock')}
      </Action>
    );
  }
  return (
    <FormButton
      label={t('members:block')}
      request={({ text }) => patch(path, { blocked: true, blockReason: text('blockReason') })}
      draft={`${path} block`}
      submit={t('members:block')}
    >
      <Field
        name="blockReason"
        label={t('members:blockReason')}
        description={t('members:blockHint')}
        maxLength={500}
      />
    </FormButton>
  );
}

export function Leaving({ member: { id, name, retiredAt } }: { member: Member }) {
  const [, navigate] = useLocation();
  const steps = [{ who: { ids: [id] }, set: { retired: !retiredAt } }];
  const buttons = (
    <>
      <Action
        variant="default"
        request={post('/members/bulk', { steps })}
        confirm={retiredAt ? undefined : { title: name, text: t('members:retireText') }}
      >
        {retiredAt ? t('members:restore') : t('members:retire')}
      </Action>
      <Action
        variant="light"
        color="red"
        request={remove(`/members/${id}`)}
        confirm={{ title: name, text: <EraseText name={name} /> }}
        done={t('members:erased')}
        onDone={() => {
          announceErasure(id);
          navigate('/members', { replace: true });
        }}
      >
        {t('members:erase')}
      </Action>
    </>
  );
  return <Panel title={t('members:leaving')} hint={t('members:leavingHint')} actions={buttons} />;
}

export function PlaceHold({ memberId }: { memberId: number }) {
  return (
    <DialogButton label={t('members:placeHold')} size="xs" isWide>
      {(close) => (
        <TitlePicker
          button={(titleId) => (
            <Overridable
              request={(override) => post('/holds', { memberId, titleId, override })}
              label={t('members:hold')}
              onDone={() => {
                toast(t('members:held'));
                close();
              }}
            />
          )}
        />
      )}
    </DialogButton>
  );
}
