import { Checkbox, SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import type { BodyOf, ResponseOf } from '../../../../shared/api/types.ts';
import { post } from '../../api/calls.ts';
import { dataOf } from '../../api/client.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { each, type Fields } from '../../ui/form-values.ts';
import { Notice } from '../../ui/notice.tsx';
import { SuggestField } from '../../ui/suggest-field.tsx';
import { toast } from '../../ui/toasts.tsx';

type Outcome = ResponseOf<'POST /loans/due-dates'>;

const PATH = '/loans/due-dates';
const FILTERS = ['dueFrom', 'dueTo', 'grade', 'group', 'category', 'type'] as const;

/** Counts first. The server moves some thousands at a time, so the offer stays until none remain. */
export function MoveDueDates({ onClose }: { onClose: () => void }) {
  const { day, today } = useFormat();
  const { types } = useValuesInUse();
  const [move, setMove] = useState<BodyOf<'POST /loans/due-dates'>>();
  const [outcome, setOutcome] = useState<Outcome>();
  const [shorten, setShorten] = useState(false);
  function count({ text, trimmed }: Fields) {
    const given = { dueOn: trimmed('dueOn'), ...each(FILTERS, (name) => text(name) ?? undefined) };
    setMove(given);
    setShorten(false);
    return post(PATH, { ...given, preview: true });
  }
  async function goOn(next: Outcome) {
    toast(t('loans:moved', { count: next.moved }));
    if (next.remaining > 0)
      setOutcome(await dataOf(post(PATH, { ...move, dueOn: next.dueOn, preview: true })));
    else onClose();
  }
  const { longer = 0, shorter = 0 } = outcome ?? {};
  const moving = shorten ? longer + shorter : longer;
  return (
    <>
      <div hidden={!!outcome}>
        <Form request={count} onDone={setOutcome} submit={t('loans:count')} onCancel={onClose}>
          <Text c="dimmed">{t('loans:moveHint')}</Text>
          <SimpleGrid cols={{ sm: 2 }}>
            <Field name="dueOn" type="date" label={t('loans:dueOn')} min={today()} required />
            <SuggestField name="type" label={t('loans:type')} suggestions={types} />
            <Field name="dueFrom" type="date" label={t('loans:dueFrom')} />
            <Field name="dueTo" type="date" label={t('loans:dueTo')} />
          </SimpleGrid>
          <PlacingFields />
        </Form>
      </div>
      {move && outcome && (
        <Form
          request={() => post(PATH, { ...move, shorten })}
          onDone={goOn}
          submit={t('loans:move')}
          submitLook={{ disabled: moving === 0 }}
          onBack={() => setOutcome(undefined)}
        >
          <Notice tone="info">
            {t('loans:willMove', { count: moving, day: day(outcome.dueOn) })}
          </Notice>
          <Text>{t('loans:longer', { count: longer })}</Text>
          {shorter > 0 && (
            <Checkbox
              label={t('loans:shorten', { count: shorter })}
              description={t('loans:shortenHint')}
              checked={shorten}
              onChange={({ target }) => setShorten(target.checked)}
            />
          )}
        </Form>
      )}
    </>
  );
}
