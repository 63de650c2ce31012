import { Button, Group, Stack } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { Redirect } from 'wouter';
import { post, UNKEYED } from '../../api/calls.ts';
import { restartAt, useSession } from '../../api/session.ts';
import { useLinkToken } from '../../components/account/link-token.ts';
import { NewPasswordField } from '../../components/account/passwords.tsx';
import { Doorway } from '../../components/layout/doorway.tsx';
import { currentLanguage } from '../../i18n/language.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { RestoreOffer } from './restore.tsx';
import { type Answers, LendingStep, LibraryStep, WAYS } from './steps.tsx';

const STEPS = 3;

function AdminForm({
  token,
  answers,
  onBack,
}: {
  token: string;
  answers: Answers;
  onBack: () => void;
}) {
  const language = currentLanguage();
  const { libraryName, timeZone, way } = answers;
  // The server fills in the other settings.
  const settings = {
    libraryName: libraryName.trim(),
    timeZone,
    language,
    ...WAYS[way],
  };
  const body = ({ raw, text }: Fields) => ({
    token,
    name: raw('name'),
    card: raw('card'),
    email: text('email'),
    password: raw('password'),
    settings,
  });
  const look = { size: 'md', withAsterisk: false };
  return (
    <Form
      request={(fields) => post('/setup', body(fields), UNKEYED)}
      onDone={() => restartAt('/welcome')}
      submit={t('setup:finish')}
      onBack={onBack}
      draft="first admin"
    >
      <Field {...look} name="name" label={t('setup:name')} autoComplete="name" required autoFocus />
      <Field {...look} name="email" type="email" label={t('setup:email')} autoComplete="email" />
      <Field
        {...look}
        name="card"
        label={t('setup:card')}
        description={t('setup:cardHint')}
        defaultValue="admin"
        autoComplete="username"
        required
      />
      <NewPasswordField label={t('setup:password')} />
    </Form>
  );
}

export default function Setup() {
  const token = useLinkToken();
  const [step, setStep] = useState(1);
  const [answers, setAnswers] = useState<Answers>({
    libraryName: '',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    way: 'selfService',
  });
  if (!useSession().library.needsSetup) return <Redirect to="/" replace />;
  if (!token) return <Doorway title={t('setup:noLink')} hint={t('setup:noLinkHint')} />;

  const footer = t('setup:step', { number: step, of: STEPS });
  const goBack = () => setStep(step - 1);
  if (step === STEPS) {
    return (
      <Doorway title={t('setup:admin')} footer={footer}>
        <AdminForm token={token} answers={answers} onBack={goBack} />
      </Doorway>
    );
  }

  function goOn(event: SubmitEvent) {
    event.preventDefault();
    setStep(step + 1);
  }
  const isFirst = step === 1;
  const Step = isFirst ? LibraryStep : LendingStep;
  return (
    <Doorway
      title={isFirst ? t('setup:library') : t('setup:lending')}
      hint={isFirst && t('setup:libraryHint')}
      footer={footer}
    >
      <form onSubmit={goOn}>
        <Stack>
          <Step answers={answers} onChange={(changes) => setAnswers({ ...answers, ...changes })} />
          <Group justify="end" gap="xs">
            {isFirst ? (
              <RestoreOffer token={token} />
            ) : (
              <Button variant="default" onClick={goBack}>
                {t('common:back')}
              </Button>
            )}
            <Button type="submit">{t('common:next')}</Button>
          </Group>
        </Stack>
      </form>
    </Doorway>
  );
}
