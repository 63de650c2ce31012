import { Group, Radio, SimpleGrid, Text } from '@mantine/core';
import type { Rule } from '../../../../shared/api/rules.ts';
import { get, patch, post, remove } from '../../api/calls.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { PlacingFields } from '../../components/members/groups.tsx';
import { SettingsPanel } from '../../components/settings/settings-panel.tsx';
import { t, texts } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Action } from '../../ui/action.tsx';
import { CheckField } from '../../ui/check-field.tsx';
import { choicesOf } from '../../ui/choices.ts';
import { EditButton, FormButton } from '../../ui/form-buttons.tsx';
import type { Fields } from '../../ui/form-values.ts';
import { SuggestField } from '../../ui/suggest-field.tsx';
import { actionsColumn } from '../../ui/table.tsx';
import { TablePanel } from '../../ui/table-panel.tsx';
import { Differences, readStandardTerms, readTerms, TermFields } from './rule-fields.tsx';
import { SettingsFrame } from './settings-frame.ts';

const readRule = (fields: Fields) => ({
  category: fields.text('category'),
  type: fields.text('type'),
  ...readTerms(fields),
});

function RuleFields() {
  return (
    <>
      <SimpleGrid cols={2}>
        <PlacingFields names={['category']} />
        <SuggestField name="type" label={t('loans:type')} suggestions={useValuesInUse().types} />
      </SimpleGrid>
      <TermFields isException />
    </>
  );
}

function Exceptions() {
  const add = (
    <FormButton
      label={t('settings:addRule')}
      isWide
      request={(fields) => post('/rules', readRule(fields))}
      draft="new rule"
    >
      <RuleFields />
    </FormButton>
  );
  const buttons = (rule: Rule) => (
    <Group gap={6} justify="end" wrap="nowrap" w="max-content" ml="auto">
      <EditButton
        size="xs"
        stored={rule}
        draft={`/rules/${rule.id}`}
        request={(fields) => patch(`/rules/${rule.id}`, readRule(fields))}
      >
        <RuleFields />
      </EditButton>
      <Action
        size="xs"
        variant="default"
        request={remove(`/rules/${rule.id}`)}
        confirm={{ title: dotted(rule.category, rule.type), text: t('settings:removeRule') }}
      >
        {t('staff:remove')}
      </Action>
    </Group>
  );
  return (
    <TablePanel
      title={t('settings:exceptions')}
      hint={t('settings:exceptionsHint')}
      actions={add}
      list={get('/rules')}
      empty={<Text c="dimmed">{t('settings:noRules')}</Text>}
      columns={[
        {
          heading: t('staff:category'),
          cell: ({ category }) => category ?? t('settings:anyone'),
        },
        { heading: t('loans:type'), cell: ({ type }) => type ?? t('settings:anyone') },
        { heading: t('settings:differs'), cell: (rule) => <Differences rule={rule} /> },
        actionsColumn(buttons),
      ]}
    />
  );
}

export default function RulesPage() {
  return (
    <SettingsFrame>
      <SettingsPanel
        title={t('settings:standard')}
        hint={t('settings:standardHint')}
        source={get('/rules/default')}
        request={(fields) => patch('/rules/default', readStandardTerms(fields))}
      >
        <TermFields />
      </SettingsPanel>
      <Exceptions />
      <SettingsPanel
        title={t('settings:lateness')}
        source={get('/settings')}
        request={({ choice, checked }) =>
          patch('/settings', {
            lateness: choice('lateness', texts('settings:latenesses')),
            countClosedDays: checked('countClosedDays'),
          })
        }
      >
        {({ lateness }) => (
          <>
            {choicesOf(texts('settings:latenesses')).map((option) => (
              <Radio
                key={option.value}
                name="lateness"
                {...option}
                defaultChecked={option.value === lateness}
              />
            ))}
            <CheckField name="countClosedDays" label={t('settings:countClosedDays')} mt="xs" />
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
