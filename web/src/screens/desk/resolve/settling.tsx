import type { RefusedError } from '@lendonce/client';
import { Button, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BodyOf } from '../../../../../shared/api/types.ts';
import { type Call, get } from '../../../api/calls.ts';
import { isRefusal } from '../../../api/client.ts';
import { useRead } from '../../../api/reads.ts';
import { useWrite } from '../../../api/writes.ts';
import { explainRefusal } from '../../../i18n/errors.ts';
import { useFormat } from '../../../i18n/format.ts';
import { t } from '../../../i18n/messages.ts';
import { Action } from '../../../ui/action.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { writes } from '../../../ui/second-taps.ts';
import { Tag } from '../../../ui/tag.tsx';
import { toastFailure } from '../../../ui/toasts.tsx';
import { choicesIn, offersOf } from './offers.ts';

type Choices = BodyOf<'POST /desk/refusals/:id/apply'>;

/** Carries a scan out. Where that is refused with a way on, it asks. */
export interface Recorder {
  record(choices?: Choices): unknown;
  isBusy: boolean;
}

interface Question {
  refusal: RefusedError;
  choices: Choices;
}

/** Says what stands in the way, and whose loan going on would end. */
function Asking({
  question,
  recorder,
  onClose,
}: {
  question: Question;
  recorder: Recorder;
  onClose: () => void;
}) {
  const { instant } = useFormat();
  const offers = offersOf(question.refusal.problem);
  const { overridable, reasons = [], loan } = offers;
  const answers: [string, Choices][] = overridable
    ? [[t('common:anyway'), { override: reasons, loanId: loan?.id }]]
    : choicesIn(offers);
  return (
    <Dialog title={t('resolve:apply')} onClose={onClose}>
      <Stack>
        {(overridable ? reasons : [question.refusal.code]).map((code) => (
          <Notice key={code} tone="warn">
            {code === 'LOAN_CONFLICT' && loan
              ? t('resolve:wouldEnd', { name: loan.memberName ?? '', time: instant(loan.loanedAt) })
              : explainRefusal({ code })}
          </Notice>
        ))}
        <Button variant="default" data-autofocus onClick={onClose}>
          {t('common:cancel')}
        </Button>
        {answers.map(([label, answer]) => (
          <Button
            key={JSON.stringify(answer)}
            className="wrapping-button"
            loading={recorder.isBusy}
            {...writes(() => recorder.record({ ...question.choices, ...answer }))}
          >
            {label}
          </Button>
        ))}
      </Stack>
    </Dialog>
  );
}

/** A return that is recorded here may have made a hold ready. */
function Recorded({ barcode }: { barcode: string | null }) {
  const book = useRead(barcode ? get('/desk/scans', { code: barcode }) : null).data?.book;
  const [borrower, holder] = [book?.loan?.memberName, book?.hold?.memberName];
  return (
    <>
      <Tag tone="good">{t('resolve:applied')}</Tag>
      {borrower && <Text>{t('verdicts:outTo', { name: borrower })}</Text>}
      {holder && <Tag tone="warn">{t('verdicts:outcomes.forHold')}</Tag>}
      {holder && <Text>{t('verdicts:heldFor', { name: holder })}</Text>}
    </>
  );
}

interface Props {
  barcode: string | null;
  /** It has left the server's list. */
  isGone: boolean;
  apply: (choices: Choices) => Call;
  dismissal: Call;
  children: (recorder: Recorder) => ReactNode;
}

/** The buttons of a scan that waits for staff and, in their place, what was done with it. */
export function Settling({ barcode, isGone, apply, dismissal, children }: Props) {
  const [result, setResult] = useState<'recorded' | 'dismissed'>();
  const [question, setQuestion] = useState<Question>();
  const [tried] = useState<{ choices: Choices }>({ choices: {} });
  const { send, isBusy } = useWrite((error) => {
    const offers = offersOf(isRefusal(error) ? error.problem : undefined);
    const hasWayOn = offers.overridable || choicesIn(offers).length > 0;
    setQuestion(isRefusal(error) && hasWayOn ? { refusal: error, ...tried } : undefined);
    if (!hasWayOn) toastFailure(error);
  }, t('resolve:apply'));

  function record(choices: Choices = {}) {
    tried.choices = choices;
    return send(apply(choices), () => setResult('recorded'));
  }

  if (result === 'recorded') return <Recorded barcode={barcode} />;
  if (result || isGone) return <Tag>{t(result ? 'resolve:dismissed' : 'resolve:settled')}</Tag>;
  const recorder = { record, isBusy };
  return (
    <>
      {children(recorder)}
      <Action variant="default" request={dismissal} onDone={() => setResult('dismissed')}>
        {t('verdicts:dismiss')}
      </Action>
      {question && (
        <Asking question={question} recorder={recorder} onClose={() => setQuestion(undefined)} />
      )}
    </>
  );
}

export function RecordButton(props: { recorder: Recorder; choices?: Choices; children: string }) {
  const { recorder, choices, children } = props;
  return (
    <Button
      className="wrapping-button"
      loading={recorder.isBusy}
      {...writes(() => recorder.record(choices))}
    >
      {children}
    </Button>
  );
}
