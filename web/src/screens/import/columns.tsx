import { NativeSelect, Text } from '@mantine/core';
import type { Layout } from '../../../../shared/api/imports.ts';
import { t } from '../../i18n/messages.ts';
import { dotted } from '../../i18n/names.ts';
import { Hint } from '../../ui/hint.tsx';
import { Panel } from '../../ui/page.tsx';
import { DataTable } from '../../ui/table.tsx';
import { fieldName } from './job.ts';
import type { Choosing } from './use-options.ts';

const SHOWN_EXAMPLES = 3;

export function Columns({ layout, options, change }: Choosing & { layout: Layout }) {
  const fields = layout.fields.map((value) => ({ value, label: fieldName(value) }));
  const columns = layout.columns.map(({ heading, field, examples }, index) => {
    const chosen = options.columns?.[index + 1];
    return {
      id: index + 1,
      name: heading || t('import-preview:columnNumber', { number: index + 1 }),
      field: chosen === undefined ? field : chosen,
      examples: dotted(...examples.filter(Boolean).slice(0, SHOWN_EXAMPLES)),
    };
  });

  const choice = ({ id, name, field }: (typeof columns)[number]) => (
    <NativeSelect
      aria-label={t('import-preview:fieldOf', { column: name })}
      w={180}
      data={[{ value: '', label: t('import-preview:unused') }, ...fields]}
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
    <Panel title={t('import-preview:columns')} hint={t('import-preview:columnsHint')}>
      <DataTable
        label={t('import-preview:columns')}
        items={columns}
        columns={[
          {
            heading: t('import-preview:column'),
            cell: ({ name }) => (
              <Text size="sm" fw={600} miw={70}>
                {name}
              </Text>
            ),
          },
          { heading: t('import-preview:field'), cell: choice },
          {
            heading: t('import-preview:examples'),
            cell: ({ examples }) => (
              <Hint lineClamp={2} miw={200} style={{ overflowWrap: 'anywhere' }}>
                {examples}
              </Hint>
            ),
          },
        ]}
      />
    </Panel>
  );
}
