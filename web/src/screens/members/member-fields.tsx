import { SimpleGrid } from '@mantine/core';
import { may, useSession } from '../../api/session.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field, NumberField } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';

export const readMember = ({ text, raw, trimmed, code, number, choice }: Fields) => ({
  name: trimmed('name'),
  card: code('card') || null,
  email: text('email'),
  grade: text('grade'),
  group: text('group'),
  category: text('category'),
  number: number('number'),
  expiresOn: text('expiresOn'),
  language: text('language') ? choice('language', LANGUAGE_NAMES) : null,
  role: choice('role', texts('common:roles')),
  ...(raw('password') && { password: raw('password') }),
});

export function MemberInputs({ isNew }: { isNew?: boolean }) {
  const grantable = may(useSession(), 'admin')
    ? texts('common:roles')
    : { member: t('common:roles.member'), helper: t('common:roles.helper') };
  return (
    <>
      <SimpleGrid cols={{ sm: 2 }}>
        <Field name="name" label={t('staff:name')} required maxLength={200} />
        <Field
          name="card"
          label={t('staff:card')}
          required={!isNew}
          placeholder={isNew ? t('members:cardHint') : undefined}
        />
      </SimpleGrid>
      <PlacingFields />
      <SimpleGrid cols={{ sm: 2 }}>
        <NumberField name="number" min={0} label={t('staff:number')} />
        <Field name="expiresOn" type="date" label={t('staff:expiresOn')} />
        <Field name="email" type="email" label={t('staff:email')} />
        <ChoiceField
          name="language"
          label={t('staff:language')}
          data={choicesOf({ '': t('members:libraryLanguage'), ...LANGUAGE_NAMES })}
        />
        <ChoiceField name="role" label={t('staff:role')} data={choicesOf(grantable)} />
        <Field
          name="password"
          type="password"
          autoComplete="new-password"
          label={t('members:password')}
          description={t('members:passwordHint')}
          inputWrapperOrder={['label', 'input', 'description', 'error']}
        />
      </SimpleGrid>
    </>
  );
}
