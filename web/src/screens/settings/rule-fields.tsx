import { SimpleGrid } from '@mantine/core';
import type { Rule } from '../../../../shared/api/rules.ts';
import { labelled, t, texts } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { choicesOf } from '../../ui/choices.ts';
import { ChoiceField, Field, NumberField } from '../../ui/fields.tsx';
import { each, type Fields } from '../../ui/form-values.ts';

const COUNTS = ['loanDays', 'maxLoans', 'maxRenewals', 'maxHolds', 'holdDays'] as const;
const SWITCHES = ['referenceOnly', 'dueAtTermEnd'] as const;

type Terms = Omit<Rule, 'id' | 'category' | 'type'>;

export const readTerms = ({ number, text }: Fields) => ({
  ...each(COUNTS, number),
  ...each(SWITCHES, (name) => (text(name) === null ? null : text(name) === 'true')),
  termEndsOn: text('termEndsOn'),
});

/** The standard rule has nothing to inherit from. */
export const readStandardTerms = (fields: Fields) => ({
  ...readTerms(fields),
  ...each(['loanDays', 'holdDays'], fields.count),
  ...each(SWITCHES, (name) => fields.text(name) === 'true'),
});

/** A blank field means no limit in the standard rule, and the standard in an exception. */
export function TermFields({ isException }: { isException?: boolean }) {
  const answers = choicesOf({
    ...(isException && { '': t('settings:inherited') }),
    false: t('settings:no'),
    true: t('settings:yes'),
  });
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} style={{ alignItems: 'end' }}>
      {COUNTS.map((name) => (
        <NumberField
          key={name}
          name={name}
          min={0}
          label={t(`settings:terms.${name}`)}
          required={!isException && name.endsWith('Days')}
          placeholder={isException ? t('settings:inherited') : t('settings:noLimit')}
        />
      ))}
      <Field name="termEndsOn" type="date" label={t('settings:terms.termEndsOn')} />
      {SWITCHES.map((name) => (
        <ChoiceField key={name} name={name} label={t(`settings:terms.${name}`)} data={answers} />
      ))}
    </SimpleGrid>
  );
}

export function Differences({ rule }: { rule: Rule }) {
  const shown = (value: unknown) =>
    ({ true: t('settings:yes'), false: t('settings:no') })[String(value)] ?? String(value);
  const names = (Object.keys(texts('settings:terms')) as (keyof Terms)[]).filter(
    (name) => rule[name] !== null,
  );
  return dotted(...names.map((name) => labelled(t(`settings:terms.${name}`), shown(rule[name]))));
}
