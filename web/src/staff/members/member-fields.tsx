import { SimpleGrid } from '@mantine/core';
import type { Member } from '../../../../src/members/member.ts';
import { may, useSession } from '../../api/session.ts';
import { COMMON } from '../../language/common.ts';
import { LANGUAGE_NAMES } from '../../language/language.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { ChoiceField, Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { STAFF } from '../words.ts';
import { PlacingFields } from './groups.tsx';
import { MEMBERS } from './words/members.ts';

export const readMember = ({ text, raw, code, number }: Fields) => ({
  name: raw('name').trim(),
  card: code('card'),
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
  const t = useWords(MEMBERS);
  const names = useWords(STAFF);
  const { roles } = useWords(COMMON);
  const grantable = may(useSession(), 'admin')
    ? roles
    : { member: roles.member, helper: roles.helper };
  return (
    <>
      <SimpleGrid cols={{ sm: 2 }}>
        <Field
          name="name"
          label={names.name}
          defaultValue={member?.name}
          required
          maxLength={200}
        />
        <Field
          name="card"
          label={names.card}
          defaultValue={member?.card}
          required={!!member}
          placeholder={member ? undefined : t.cardHint}
        />
      </SimpleGrid>
      <PlacingFields values={member} />
      <SimpleGrid cols={{ sm: 2 }}>
        <Field
          name="number"
          type="number"
          min={0}
          label={names.number}
          defaultValue={member?.number}
        />
        <Field
          name="expiresOn"
          type="date"
          label={names.expiresOn}
          defaultValue={member?.expiresOn}
        />
        <Field name="email" type="email" label={names.email} defaultValue={member?.email} />
        <ChoiceField
          name="language"
          label={names.language}
          data={choicesOf({ '': t.libraryLanguage, ...LANGUAGE_NAMES })}
          defaultValue={member?.language}
        />
        <ChoiceField
          name="role"
          label={names.role}
          data={choicesOf(grantable)}
          defaultValue={member?.role}
        />
        <Field
          name="password"
          type="password"
          autoComplete="new-password"
          label={t.password}
          description={t.passwordHint}
          inputWrapperOrder={['label', 'input', 'description', 'error']}
        />
      </SimpleGrid>
    </>
  );
}
