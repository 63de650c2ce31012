import { Checkbox, Group, SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import { groupBy } from '../../../../../shared/group-by.ts';
import { t } from '../../../i18n/messages.ts';
import { classOf, dotted } from '../../../i18n/names.ts';
import { Panel } from '../../../ui/page.tsx';
import { type Choices, isPupil, type Person } from './plan.ts';

export interface Choosing {
  choices: Choices;
  onChange: (choices: Choices) => void;
}

function mark({ choices, onChange }: Choosing, people: Person[], arePupils: boolean) {
  const marked = Object.fromEntries(people.map(({ id }) => [id, arePupils]));
  onChange({ ...choices, pupils: { ...choices.pupils, ...marked } });
}

function People({ people, ...choosing }: Choosing & { people: Person[] }) {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} verticalSpacing="xs" my="xs">
      {people.map((person) => (
        <Checkbox
          key={person.id}
          label={person.name}
          description={dotted(
            classOf(person),
            person.category,
            person.isStaff && t('classes:year.staff'),
          )}
          disabled={person.isStaff}
          checked={isPupil(person, choosing.choices)}
          onChange={({ target }) => mark(choosing, [person], target.checked)}
        />
      ))}
    </SimpleGrid>
  );
}

/** Draws its members only once it is opened, since a school may have thousands. */
function ClassMembers({ name, ...list }: Choosing & { name: string; people: Person[] }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      style={{ flexBasis: isOpen ? '100%' : undefined }}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary style={{ cursor: 'pointer' }}>{name}</summary>
      {isOpen && <People {...list} />}
    </details>
  );
}

export function WhoMoves({ roll, ...choosing }: Choosing & { roll: Person[] }) {
  const { choices } = choosing;
  const members = roll.filter(({ isStaff }) => !isStaff);
  // Someone who is ticked stays in the list, so that a slip can be taken back.
  const others = roll.filter((person) => !person.isPupil || !isPupil(person, choices));
  const count = roll.filter((person) => !isPupil(person, choices)).length;
  return (
    <Panel title={t('classes:year.who')} hint={t('classes:year.whoHint')}>
      <Group>
        {Array.from(
          groupBy(members, ({ category }) => category),
          ([category, people]) => {
            const pupils = people.filter((person) => isPupil(person, choices)).length;
            return (
              <Checkbox
                key={category ?? ''}
                label={category ?? t('classes:year.noCategory')}
                description={t('classes:year.pupilsOf', { pupils, all: people.length })}
                checked={pupils === people.length}
                indeterminate={pupils > 0 && pupils < people.length}
                onChange={({ target }) => mark(choosing, people, target.checked)}
              />
            );
          },
        )}
      </Group>
      <div>
        <Text fw={600}>{t('classes:year.others', { count })}</Text>
        <People people={others} {...choosing} />
      </div>
      <div>
        <Text fw={600}>{t('classes:year.byClass')}</Text>
        <Group mt="xs" align="start" style={{ rowGap: 8 }}>
          {Array.from(groupBy(members, classOf), ([name, people]) => (
            <ClassMembers key={name} name={name} people={people} {...choosing} />
          ))}
        </Group>
      </div>
    </Panel>
  );
}
