import { Button, Group, Stack } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import { Redirect } from 'wouter';
import { useLinkToken } from '../account/link-token.ts';
import { NewPasswordField } from '../account/passwords.tsx';
import { restartAt, useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { COMMON } from '../language/common.ts';
import { useLanguage } from '../language/language.ts';
import { useWords } from '../language/words.ts';
import { Field } from '../parts/fields.tsx';
import { type Fields, Form } from '../parts/form.tsx';
import { Doorway } from '../shell/doorway.tsx';
import { RestoreOffer } from './restore.tsx';
import { type Answers, LendingStep, LibraryStep, WAYS } from './steps.tsx';
import { WORDS } from './words.ts';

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
  const t = useWords(WORDS);
  const { language } = useLanguage();
  const { libraryName, timeZone, way } = answers;
  const body = ({ raw, text }: Fields) => ({
    token,
    name: raw('name'),
    card: raw('card'),
    email: text('email'),
    password: raw('password'),
    settings: { libraryName: libraryName.trim(), timeZone, language, ...WAYS[way] },
  });
  const look = { size: 'md', withAsterisk: false };
  return (
    <Form
      request={(fields) => ['POST', '/setup', body(fields), UNKEYED]}
      onDone={() => restartAt('/welcome')}
      submit={t.finish}
      onCancel={onBack}
      cancel={useWords(COMMON).back}
    >
      <Field {...look} name="name" label={t.name} autoComplete="name" required autoFocus />
      <Field {...look} name="email" type="email" label={t.email} autoComplete="email" />
      <Field
        {...look}
        name="card"
        label={t.card}
        description={t.cardHint}
        defaultValue="admin"
        autoComplete="username"
        required
      />
      <NewPasswordField label={t.password} />
    </Form>
  );
}

export default function Setup() {
  const t = useWords(WORDS);
  const common = useWords(COMMON);
  const token = useLinkToken();
  const [step, setStep] = useState(1);
  const [answers, setAnswers] = useState<Answers>({
    libraryName: '',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    way: 'selfService',
  });
  if (!useSession().library.needsSetup) return <Redirect to="/" replace />;
  if (!token) return <Doorway title={t.noLink} hint={t.noLinkHint} />;

  const footer = t.step(step, STEPS);
  const goBack = () => setStep(step - 1);
  if (step === STEPS) {
    return (
      <Doorway title={t.admin} footer={footer}>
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
      title={isFirst ? t.library : t.lending}
      hint={isFirst && t.libraryHint}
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
                {common.back}
              </Button>
            )}
            <Button type="submit">{common.next}</Button>
          </Group>
        </Stack>
      </form>
    </Doorway>
  );
}
