import { NativeSelect, Text } from '@mantine/core';
import type { Layout } from '../../../../src/imports/schemas.ts';
import { dotted } from '../../language/names.ts';
import { useWords } from '../../language/words.ts';
import { Panel } from '../../parts/page.tsx';
import { DataTable } from '../../parts/table.tsx';
import type { Choosing } from './use-options.ts';
import { useFieldName } from './words/fields.ts';
import { PREVIEW } from './words/preview.ts';

const SHOWN_EXAMPLES = 3;

export function Columns({ layout, options, change }: Choosing & { layout: Layout }) {
  const t = useWords(PREVIEW);
  const fieldName = useFieldName();
  const fields = layout.fields.map((value) => ({ value, label: fieldName(value) }));
  const columns = layout.columns.map(({ heading, field, examples }, index) => {
    const chosen = options.columns?.[index + 1];
    return {
      id: index + 1,
      name: heading || t.columnNumber(index + 1),
      field: chosen === undefined ? field : chosen,
      examples: dotted(...examples.filter(Boolean).slice(0, SHOWN_EXAMPLES)),
    };
  });

  const choice = ({ id, name, field }: (typeof columns)[number]) => (
    <NativeSelect
      aria-label={t.fieldOf(name)}
      w={180}
      data={[{ value: '', label: t.unused }, ...fields]}
      value={field ?? ''}
      styles={{
        input: field
          ? { background: 'var(--good-ground)', fontWeight: 600 }
          : { color: 'var(--mantine-color-dimmed)' },
      }}
      onChange={({ target }) =>
        change({ columns: { ...options.columns, [id]: target.value || null } })
      }
    />
  );

  return (
    <Panel title={t.columns} hint={t.columnsHint}>
      <DataTable
        label={t.columns}
        items={columns}
        columns={[
          {
            heading: t.column,
            cell: ({ name }) => (
              <Text size="sm" fw={600} miw={70}>
                {name}
              </Text>
            ),
          },
          { heading: t.field, cell: choice },
          {
            heading: t.examples,
            cell: ({ examples }) => (
              <Text
                size="sm"
                c="dimmed"
                lineClamp={2}
                miw={200}
                style={{ overflowWrap: 'anywhere' }}
              >
                {examples}
              </Text>
            ),
          },
        ]}
      />
    </Panel>
  );
}
