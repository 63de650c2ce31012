import { SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import type { Moved } from '../../../../shared/api/loans.ts';
import type { Shape } from '../../api/reads.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import type { WriteRequest } from '../../api/writes.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { Field } from '../../ui/fields.tsx';
import { type Fields, Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SuggestField } from '../../ui/suggest-field.tsx';
import { toast } from '../../ui/toasts.tsx';

type Outcome = Shape<typeof Moved>;

const PATH = '/loans/due-dates';
const NAMES = ['dueOn', 'dueFrom', 'dueTo', 'grade', 'group', 'category', 'type'];

/** Counts first. The server moves some thousands at a time, so the offer stays until none remain. */
export function MoveDueDates({ onClose }: { onClose: () => void }) {
  const { day, today } = useFormat();
  const { types } = useValuesInUse();
  const [move, setMove] = useState<object>();
  const [outcome, setOutcome] = useState<Outcome>();
  function count({ text }: Fields): WriteRequest {
    const given = Object.fromEntries(NAMES.filter(text).map((name) => [name, text(name)]));
    setMove(given);
    return ['POST', PATH, { ...given, preview: true }];
  }
  function goOn(next: Outcome) {
    toast(t('loans:moved', { count: next.moved }));
    if (next.remaining > 0) setOutcome(next);
    else onClose();
  }
  return (
    <>
      <div hidden={!!outcome}>
        <Form<Outcome>
          request={count}
          onDone={setOutcome}
          submit={t('loans:count')}
          onCancel={onClose}
        >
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
      {outcome && (
        <Form<Outcome>
          request={() => ['POST', PATH, move]}
          onDone={goOn}
          submit={t('loans:move')}
          submitLook={{ disabled: outcome.remaining === 0 }}
          cancel={t('common:back')}
          onCancel={() => setOutcome(undefined)}
        >
          <Notice tone="info">
            {t('loans:willMove', { count: outcome.remaining, day: day(outcome.dueOn) })}
          </Notice>
        </Form>
      )}
    </>
  );
}
