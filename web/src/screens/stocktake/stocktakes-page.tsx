import { Paper, SimpleGrid } from '@mantine/core';
import { IconClipboardCheck } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import { get, post } from '../../api/calls.ts';
import { ShelfChoice } from '../../components/books/shelf-choice.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t, texts } from '../../i18n/messages.ts';
import { Empty } from '../../ui/empty.tsx';
import { Field } from '../../ui/fields.tsx';
import { FormButton } from '../../ui/form-buttons.tsx';
import { each } from '../../ui/form-values.ts';
import { Hint } from '../../ui/hint.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/page.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { useNaming } from './stocktake.ts';

const FIELDS = ['name', 'location', 'type', 'callNumberFrom', 'callNumberTo'] as const;

function Start() {
  const [, navigate] = useLocation();
  return (
    <FormButton
      variant="filled"
      label={t('stocktake:start')}
      request={({ text }) => post('/stocktakes', each(FIELDS, text))}
      draft="new stocktake"
      submit={t('stocktake:begin')}
      onDone={({ id }) => navigate(`/stocktakes/${id}`)}
    >
      <Field
        name="name"
        label={t('stocktake:name')}
        placeholder={t('stocktake:named', { day: useFormat().dayOf(Date.now()) })}
      />
      <Hint>{t('stocktake:scopeHint')}</Hint>
      <SimpleGrid cols={2}>
        <Field name="callNumberFrom" label={t('stocktake:callNumberFrom')} />
        <Field name="callNumberTo" label={t('stocktake:callNumberTo')} />
        <ShelfChoice />
      </SimpleGrid>
    </FormButton>
  );
}

export default function StocktakesPage() {
  const { dayOf, number } = useFormat();
  const { nameOf, scopeOf } = useNaming();
  return (
    <Page title={t('stocktake:title')} hint={t('stocktake:hint')} actions={<Start />}>
      <Paper>
        <PagedTable
          label={t('stocktake:title')}
          list={get('/stocktakes')}
          empty={<Empty icon={IconClipboardCheck} {...texts('stocktake:none')} />}
          columns={[
            {
              heading: t('stocktake:name'),
              cell: (one) => <TextLink to={`/stocktakes/${one.id}`}>{nameOf(one)}</TextLink>,
            },
            { heading: t('stocktake:scope'), cell: scopeOf },
            { heading: t('stocktake:started'), cell: ({ startedAt }) => dayOf(startedAt) },
            {
              heading: t('stocktake:status'),
              cell: ({ finishedAt }) =>
                finishedAt ? (
                  <Tag>{t('stocktake:finished')}</Tag>
                ) : (
                  <Tag tone="info">{t('stocktake:open')}</Tag>
                ),
            },
            {
              heading: t('stocktake:scanned'),
              kind: 'number',
              cell: ({ scanned }) => number(scanned),
            },
          ]}
        />
      </Paper>
    </Page>
  );
}
