import { Checkbox, SimpleGrid, Text } from '@mantine/core';
import type { Steps } from '../../../../shared/api/bulk-members.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field } from '../../ui/fields.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { BulkButton } from './bulk-button.tsx';

const STANDINGS: Record<string, Steps[number]['set']> = {
  retire: { retired: true },
  restore: { retired: false },
  block: { blocked: true },
  unblock: { blocked: false },
};

function readChange({ text, raw, checked }: Fields): Steps[number]['set'] {
  const given = ['grade', 'group', 'category', 'expiresOn'].filter(text);
  return {
    ...Object.fromEntries(given.map((name) => [name, text(name)])),
    ...(checked('clearNumbers') && { number: null }),
    ...STANDINGS[raw('standing')],
  };
}

export function ChangeMany({ who, onDone }: { who: Steps[number]['who']; onDone?: () => void }) {
  const read = (fields: Fields) => [{ who, set: readChange(fields) }];
  return (
    <BulkButton label={t('classes:change')} size="xs" read={read} onDone={onDone}>
      <Text c="dimmed">{t('classes:changeHint')}</Text>
      <PlacingFields />
      <SimpleGrid cols={2}>
        <Field name="expiresOn" type="date" label={t('staff:expiresOn')} />
        <ChoiceField
          name="standing"
          label={t('classes:standing')}
          data={choicesOf(texts('classes:standings'))}
        />
      </SimpleGrid>
      <Checkbox name="clearNumbers" label={t('classes:clearNumbers')} />
    </BulkButton>
  );
}

const RETIRE = 'retire';
const TO = 'to ';

const numberAfter = (grade: string) =>
  /^\d+$/.test(grade) ? String(Number(grade) + 1) : undefined;

/** Offers a numbered grade the next number and the highest one retirement. Others are not guessed at. */
export function NewYear({ grades }: { grades: string[] }) {
  const nextNumbers = grades.flatMap((grade) => numberAfter(grade) ?? []);
  const top = String(Math.max(...nextNumbers.map(Number)));
  function usualMove(grade: string) {
    const next = numberAfter(grade);
    return next && (next === top ? RETIRE : TO + next);
  }
  const moves = [...new Set([...grades, ...nextNumbers])].map((grade) => ({
    value: TO + grade,
    label: t('classes:toGrade', { grade }),
  }));
  const data = [
    { value: '', label: t('classes:stays') },
    ...moves,
    { value: RETIRE, label: t('classes:standings.retire') },
  ];
  const read = ({ raw }: Fields) =>
    grades.flatMap((grade, index) => {
      const move = raw(`move${index}`);
      const set =
        move === RETIRE ? { retired: true } : { grade: move.slice(TO.length), number: null };
      return move ? [{ who: { grade }, set }] : [];
    });
  return (
    <BulkButton label={t('classes:newYear')} variant="filled" read={read}>
      <Text c="dimmed">{t('classes:newYearHint')}</Text>
      <SimpleGrid cols={{ base: 2, sm: 3 }}>
        {grades.map((grade, index) => (
          <ChoiceField
            key={grade}
            name={`move${index}`}
            label={t('classes:gradeNamed', { grade })}
            data={data}
            defaultValue={usualMove(grade)}
          />
        ))}
      </SimpleGrid>
    </BulkButton>
  );
}
