import { Button, Group, Radio, Stack } from '@mantine/core';
import type { Question } from '../../../../src/imports/schemas.ts';
import { useFormat } from '../../language/format.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Notice } from '../../parts/notice.tsx';
import { Panel } from '../../parts/page.tsx';
import { placeOf } from './absent.tsx';
import type { Choosing } from './use-options.ts';
import { useFieldName } from './words/fields.ts';
import { PREVIEW } from './words/preview.ts';

type About<Name> = Extract<Question, { about: Name }>;

function Asked({
  question,
  change,
}: Choosing & { question: Exclude<Question, About<'namesakes'>> }) {
  const t = useWords(PREVIEW);
  const fieldName = useFieldName();
  const { day } = useFormat();
  if (question.about === 'columns') {
    return (
      <Notice tone="warn">
        <strong>{t.whichColumn(question.missing.map(fieldName).join(' / '))}</strong>{' '}
        {t.whichColumnHint}
      </Notice>
    );
  }
  if (question.about === 'sheet') {
    return (
      <Panel title={t.whichSheet}>
        <Group gap="xs">
          {question.choices.map((sheet) => (
            <Button key={sheet} onClick={() => change({ sheet, columns: undefined })}>
              {sheet}
            </Button>
          ))}
        </Group>
      </Panel>
    );
  }
  return (
    <Panel title={t.whichDate(question.value, question.row)} hint={t.whichDateHint}>
      <Group gap="xs">
        {question.choices.map((choice) => (
          <Button key={choice.order} onClick={() => change({ dateOrder: choice.order })}>
            {dotted(choice.day && day(choice.day), t.dateOrders[choice.order])}
          </Button>
        ))}
      </Group>
    </Panel>
  );
}

function Namesakes({ questions, options, change }: Choosing & { questions: About<'namesakes'>[] }) {
  const t = useWords(PREVIEW);
  function answer(form: HTMLFormElement) {
    const answers = [...new FormData(form)].map(([row, id]) => [row, Number(id) || null]);
    change({ namesakes: { ...options.namesakes, ...Object.fromEntries(answers) } });
  }
  return (
    <Panel title={t.namesakes} hint={t.namesakesHint}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          answer(event.currentTarget);
        }}
      >
        <Stack gap="lg" align="start">
          {questions.map(({ row, person, choices }) => (
            <Radio.Group
              key={row}
              name={String(row)}
              label={dotted(t.row(row), person.name, placeOf(person))}
            >
              <Stack gap="xs" mt={6}>
                {choices.map((member) => (
                  <Radio
                    key={member.id}
                    required
                    value={String(member.id)}
                    label={dotted(member.name, placeOf(member), `${t.card} ${member.card}`)}
                  />
                ))}
                <Radio required value="new" label={t.newcomer} />
              </Stack>
            </Radio.Group>
          ))}
          <Button type="submit">{t.answer}</Button>
        </Stack>
      </form>
    </Panel>
  );
}

/** What the file leaves open. Nothing is imported until each has an answer. */
export function Questions({ questions, ...choosing }: Choosing & { questions: Question[] }) {
  const namesakes = questions.filter((question) => question.about === 'namesakes');
  return (
    <>
      {questions.map(
        (question) =>
          question.about !== 'namesakes' && (
            <Asked key={JSON.stringify(question)} question={question} {...choosing} />
          ),
      )}
      {namesakes.length > 0 && <Namesakes questions={namesakes} {...choosing} />}
    </>
  );
}
