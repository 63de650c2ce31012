import { SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import type { Moved } from '../../../../src/circulation/loans/due-dates.ts';
import type { Shape } from '../../api/reads.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import type { WriteRequest } from '../../api/writes.ts';
import { COMMON } from '../../language/common.ts';
import { useFormat } from '../../language/format.ts';
import { useWords } from '../../language/words.ts';
import { Field } from '../../parts/fields.tsx';
import { type Fields, Form } from '../../parts/form.tsx';
import { Notice } from '../../parts/notice.tsx';
import { SuggestField } from '../../parts/suggest-field.tsx';
import { toast } from '../../parts/toasts.tsx';
import { PlacingFields } from '../members/groups.tsx';
import { LOANS } from './words.ts';

type Outcome = Shape<typeof Moved>;

const PATH = '/loans/due-dates';
const NAMES = ['dueOn', 'dueFrom', 'dueTo', 'grade', 'group', 'category', 'type'];

/** Counts first. The server moves some thousands at a time, so the offer stays until none remain. */
export function MoveDueDates({ onClose }: { onClose: () => void }) {
  const t = useWords(LOANS);
  const { back } = useWords(COMMON);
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
    toast(t.moved(next.moved));
    if (next.remaining > 0) setOutcome(next);
    else onClose();
  }
  return (
    <>
      <div hidden={!!outcome}>
        <Form<Outcome> request={count} onDone={setOutcome} submit={t.count} onCancel={onClose}>
          <Text c="dimmed">{t.moveHint}</Text>
          <SimpleGrid cols={{ sm: 2 }}>
            <Field name="dueOn" type="date" label={t.dueOn} min={today()} required />
            <SuggestField name="type" label={t.type} suggestions={types} />
            <Field name="dueFrom" type="date" label={t.dueFrom} />
            <Field name="dueTo" type="date" label={t.dueTo} />
          </SimpleGrid>
          <PlacingFields />
        </Form>
      </div>
      {outcome && (
        <Form<Outcome>
          request={() => ['POST', PATH, move]}
          onDone={goOn}
          submit={t.move}
          submitLook={{ disabled: outcome.remaining === 0 }}
          cancel={back}
          onCancel={() => setOutcome(undefined)}
        >
          <Notice tone="info">{t.willMove(outcome.remaining, day(outcome.dueOn))}</Notice>
        </Form>
      )}
    </>
  );
}
