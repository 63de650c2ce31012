import { SimpleGrid } from '@mantine/core';
import type { Rule } from '../../../../src/circulation/rules/rule.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { choicesOf } from '../../parts/choices.ts';
import { ChoiceField, Field } from '../../parts/fields.tsx';
import type { Fields } from '../../parts/form.tsx';
import { SETTINGS } from './words/settings.ts';

const COUNTS = ['loanDays', 'maxLoans', 'maxRenewals', 'maxHolds', 'holdDays'] as const;
const SWITCHES = ['referenceOnly', 'dueAtTermEnd'] as const;

type Terms = Omit<Rule, 'id' | 'category' | 'type'>;

export const readTerms = ({ number, text }: Fields) =>
  Object.fromEntries([
    ...COUNTS.map((name) => [name, number(name)]),
    ...SWITCHES.map((name) => [name, text(name) && text(name) === 'true']),
    ['termEndsOn', text('termEndsOn')],
  ]) as Terms;

/** A blank field means no limit in the standard rule, and the standard in an exception. */
export function TermFields({
  terms,
  isException,
}: {
  terms: Terms | undefined;
  isException?: boolean;
}) {
  const t = useWords(SETTINGS);
  const answers = choicesOf({ ...(isException && { '': t.inherited }), false: t.no, true: t.yes });
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} style={{ alignItems: 'end' }}>
      {COUNTS.map((name) => (
        <Field
          key={name}
          name={name}
          type="number"
          min={0}
          label={t.terms[name]}
          defaultValue={terms?.[name]}
          required={!isException && name.endsWith('Days')}
          placeholder={isException ? t.inherited : t.noLimit}
        />
      ))}
      <Field
        name="termEndsOn"
        type="date"
        label={t.terms.termEndsOn}
        defaultValue={terms?.termEndsOn}
      />
      {SWITCHES.map((name) => (
        <ChoiceField
          key={name}
          name={name}
          label={t.terms[name]}
          data={answers}
          defaultValue={String(terms?.[name] ?? '')}
        />
      ))}
    </SimpleGrid>
  );
}

export function Differences({ rule }: { rule: Rule }) {
  const t = useWords(SETTINGS);
  const shown = (value: unknown) => ({ true: t.yes, false: t.no })[String(value)] ?? value;
  const names = (Object.keys(t.terms) as (keyof Terms)[]).filter((name) => rule[name] !== null);
  return dotted(...names.map((name) => `${t.terms[name]}: ${shown(rule[name])}`));
}
