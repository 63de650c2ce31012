import { SimpleGrid } from '@mantine/core';
import type { Groups } from '../../../../shared/api/members.ts';
import { get } from '../../api/calls.ts';
import { type Shape, useRead } from '../../api/reads.ts';
import { t } from '../../i18n/messages.ts';
import { classOf } from '../../i18n/names.ts';
import { useAddressValue } from '../../ui/address.ts';
import { Filter } from '../../ui/filter.tsx';
import { SuggestField } from '../../ui/suggest-field.tsx';

export type SchoolClass = Shape<typeof Groups>['items'][number];

const distinct = (values: (string | null)[]) =>
  [...new Set(values)].filter((value) => value !== null);

/** The classes, grades, groups and categories in use. */
export function useGroups() {
  const read = useRead(get('/groups'));
  const { items = [], categories = [] } = read.data ?? {};
  return {
    read,
    classes: items.filter((item) => classOf(item)),
    grades: distinct(items.map(({ grade }) => grade)),
    groups: distinct(items.map(({ group }) => group)),
    categories,
  };
}

/** A class as one value in the address. A blank part asks for those who have none. */
export const classKey = ({ grade, group }: SchoolClass) =>
  String(new URLSearchParams({ grade: grade ?? '', group: group ?? '' }));

export function useClassQuery(): { grade?: string; group?: string } {
  const [key] = useAddressValue('class');
  return Object.fromEntries(new URLSearchParams(key));
}

const LEAVERS = 'left=true';

export function ClassFilter({ hasLeavers = false }) {
  const options = useGroups().classes.map((item) => ({
    value: classKey(item),
    label: classOf(item),
  }));
  if (hasLeavers && options.length > 0) options.push({ value: LEAVERS, label: t('staff:leavers') });
  return (
    <Filter
      name="class"
      label={t('staff:class')}
      anyLabel={t('staff:anyClass')}
      options={options}
    />
  );
}

type Placing = 'grade' | 'group' | 'category';

/** Free text that offers the values in use. */
export function PlacingFields({ names = ['grade', 'group', 'category'] }: { names?: Placing[] }) {
  const { grades, groups, categories } = useGroups();
  const inUse = { grade: grades, group: groups, category: categories };
  return (
    <SimpleGrid cols={names.length}>
      {names.map((name) => (
        <SuggestField
          key={name}
          name={name}
          label={t(`staff:${name}`)}
          suggestions={inUse[name]}
          maxLength={100}
        />
      ))}
    </SimpleGrid>
  );
}
