import { Checkbox, Group, Radio, SimpleGrid, Text } from '@mantine/core';
import type { DefaultRule, Rule } from '../../../../src/circulation/rules/rule.ts';
import type { LibrarySettings } from '../../../../src/settings/library.ts';
import { useValuesInUse } from '../../api/values-in-use.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Action } from '../../parts/action.tsx';
import { choicesOf } from '../../parts/choices.ts';
import { DialogButton } from '../../parts/dialog-button.tsx';
import { EditForm } from '../../parts/edit-form.tsx';
import { type Fields, Form } from '../../parts/form.tsx';
import { Panel } from '../../parts/page.tsx';
import { SuggestField } from '../../parts/suggest-field.tsx';
import { PagedTable } from '../../parts/table.tsx';
import { LOANS } from '../loans/words.ts';
import { PlacingFields } from '../members/groups.tsx';
import { STAFF } from '../words.ts';
import { Differences, readTerms, TermFields } from './rule-fields.tsx';
import { SettingsFrame } from './settings-frame.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { SETTINGS } from './words/settings.ts';

const readRule = (fields: Fields) => ({
  category: fields.text('category'),
  type: fields.text('type'),
  ...readTerms(fields),
});

function RuleDialog({ rule }: { rule?: Rule }) {
  const t = useWords(SETTINGS);
  const names = useWords(STAFF);
  const { type } = useWords(LOANS);
  const { types } = useValuesInUse();
  const fields = (shown?: Rule) => (
    <>
      <SimpleGrid cols={2}>
        <PlacingFields names={['category']} values={shown} />
        <SuggestField name="type" label={type} suggestions={types} defaultValue={shown?.type} />
      </SimpleGrid>
      <TermFields terms={shown} isException />
    </>
  );
  return (
    <DialogButton label={rule ? names.edit : t.addRule} size={rule ? 'xs' : 'sm'} isWide>
      {(close) =>
        rule ? (
          <EditForm path={`/rules/${rule.id}`} stored={rule} read={readRule} onClose={close}>
            {fields}
          </EditForm>
        ) : (
          <Form
            request={(given) => ['POST', '/rules', readRule(given)]}
            onDone={close}
            onCancel={close}
          >
            {fields()}
          </Form>
        )
      }
    </DialogButton>
  );
}

function Exceptions() {
  const t = useWords(SETTINGS);
  const names = useWords(STAFF);
  const buttons = (rule: Rule) => (
    <Group gap={6} justify="end" wrap="nowrap" w="max-content" ml="auto">
      <RuleDialog rule={rule} />
      <Action
        size="xs"
        variant="default"
        request={['DELETE', `/rules/${rule.id}`]}
        confirm={{ title: dotted(rule.category, rule.type), text: t.removeRule }}
      >
        {names.remove}
      </Action>
    </Group>
  );
  return (
    <Panel title={t.exceptions} hint={t.exceptionsHint} actions={<RuleDialog />}>
      <PagedTable<Rule>
        label={t.exceptions}
        path="/rules"
        empty={<Text c="dimmed">{t.noRules}</Text>}
        columns={[
          { heading: names.category, cell: ({ category }) => category ?? t.anyone },
          { heading: useWords(LOANS).type, cell: ({ type }) => type ?? t.anyone },
          { heading: t.differs, cell: (rule) => <Differences rule={rule} /> },
          { heading: names.actions, kind: 'actions', cell: buttons },
        ]}
      />
    </Panel>
  );
}

export default function RulesPage() {
  const t = useWords(SETTINGS);
  return (
    <SettingsFrame>
      <SettingsPanel<DefaultRule>
        title={t.standard}
        hint={t.standardHint}
        path="/rules/default"
        read={readTerms}
      >
        {(terms) => <TermFields terms={terms} />}
      </SettingsPanel>
      <Exceptions />
      <SettingsPanel<LibrarySettings>
        title={t.lateness}
        path="/settings"
        read={({ text, checked }) => ({
          lateness: text('lateness'),
          countClosedDays: checked('countClosedDays'),
        })}
      >
        {({ lateness, countClosedDays }) => (
          <>
            {choicesOf(t.latenesses).map((option) => (
              <Radio
                key={option.value}
                name="lateness"
                {...option}
                defaultChecked={option.value === lateness}
              />
            ))}
            <Checkbox
              name="countClosedDays"
              label={t.countClosedDays}
              defaultChecked={countClosedDays}
              mt="xs"
            />
          </>
        )}
      </SettingsPanel>
    </SettingsFrame>
  );
}
