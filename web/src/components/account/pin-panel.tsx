import { isStaff } from '../../../../shared/api/access.ts';
import type { Member } from '../../../../shared/api/members.ts';
import { post, UNKEYED } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { Action } from '../../ui/action.tsx';
import { Field } from '../../ui/fields.tsx';
import { FormButton } from '../../ui/form-buttons.tsx';
import { Panel } from '../../ui/page.tsx';

/** Staff cards do not work at a kiosk, so they need no PIN. */
export function PinPanel({ member: { id, role, hasPin } }: { member: Member }) {
  if (isStaff({ role })) return null;
  const path = `/members/${id}/pin` as const;
  const buttons = (
    <>
      {/* Unkeyed, since the browser stores a keyed request until it is answered. */}
      <FormButton
        label={hasPin ? t('account:changePin') : t('account:setPin')}
        request={({ raw }) => post(path, { pin: raw('pin') }, UNKEYED)}
        done={t('account:pinSaved')}
      >
        <Field
          name="pin"
          type="password"
          inputMode="numeric"
          autoComplete="new-password"
          pattern="[0-9]{4,8}"
          label={t('account:newPin')}
          description={t('account:pinRule')}
          required
        />
      </FormButton>
      {hasPin && (
        <Action
          variant="default"
          request={post(path, { pin: null })}
          done={t('account:pinRemoved')}
        >
          {t('account:removePin')}
        </Action>
      )}
    </>
  );
  const hint = hasPin ? t('account:hasPin') : t('account:noPin');
  return <Panel title={t('account:pin')} hint={hint} actions={buttons} />;
}
