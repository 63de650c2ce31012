import { SimpleGrid } from '@mantine/core';
import type { Member } from '../../../../shared/api/members.ts';
import { may, useSession } from '../../api/session.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { LANGUAGE_NAMES } from '../../i18n/language.ts';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';

export const readMember = ({ text, raw, code, number }: Fields) => ({
  name: raw('name').trim(),
  card: code('card') || null,
  email: text('email'),
  grade: text('grade'),
  group: text('group'),
  category: text('category'),
  number: number('number'),
  expiresOn: text('expiresOn'),
  language: text('language') as Member['language'],
  role: raw('role') as Member['role'],
  ...(raw('password') && { password: raw('password') }),
});

export function MemberInputs({ member }: { member?: Member }) {
  const grantable = may(useSession(), 'admin')
    ? texts('common:roles')
    : { member: t('common:roles.member'), helper: t('common:roles.helper') };
  return (
    <>
      <SimpleGrid cols={{ sm: 2 }}>
        <Field
          name="name"
          label={t('staff:name')}
          defaultValue={member?.name}
          required
          maxLength={200}
        />
        <Field
          name="card"
          label={t('staff:card')}
          defaultValue={member?.card}
          required={!!member}
          placeholder={member ? undefined : t('members:cardHint')}
        />
      </SimpleGrid>
      <PlacingFields values={member} />
      <SimpleGrid cols={{ sm: 2 }}>
        <Field
          name="number"
          type="number"
          min={0}
          label={t('staff:number')}
          defaultValue={member?.number}
        />
        <Field
          name="expiresOn"
          type="date"
          label={t('staff:expiresOn')}
          defaultValue={member?.expiresOn}
        />
        <Field name="email" type="email" label={t('staff:email')} defaultValue={member?.email} />
        <ChoiceField
          name="language"
          label={t('staff:language')}
          data={choicesOf({ '': t('members:libraryLanguage'), ...LANGUAGE_NAMES })}
          defaultValue={member?.language}
        />
        <ChoiceField
          name="role"
          label={t('staff:role')}
          data={choicesOf(grantable)}
          defaultValue={member?.role}
        />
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
