import { Paper, SimpleGrid, Text } from '@mantine/core';
import { IconClipboardCheck } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import { get, post } from '../../api/calls.ts';
import { ShelfChoice } from '../../components/books/shelf-choice.tsx';
import { useFormat } from '../../i18n/format.ts';
import { t } from '../../i18n/messages.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Field } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { each } from '../../ui/form-values.ts';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/page.tsx';
import { PagedTable } from '../../ui/table.tsx';
import { Tag } from '../../ui/tag.tsx';
import { useNaming } from './stocktake.ts';

const FIELDS = ['name', 'location', 'type', 'callNumberFrom', 'callNumberTo'] as const;

function StartForm({ onClose }: { onClose: () => void }) {
  const [, navigate] = useLocation();
  return (
    <Form
      request={({ text }) => post('/stocktakes', each(FIELDS, text))}
      submit={t('stocktake:begin')}
      onDone={({ id }) => navigate(`/stocktakes/${id}`)}
      onCancel={onClose}
    >
      <Field
        name="name"
        label={t('stocktake:name')}
        placeholder={t('stocktake:named', { day: useFormat().dayOf(Date.now()) })}
      />
      <Text size="sm" c="dimmed">
        {t('stocktake:scopeHint')}
      </Text>
      <SimpleGrid cols={2}>
        <Field name="callNumberFrom" label={t('stocktake:callNumberFrom')} />
        <Field name="callNumberTo" label={t('stocktake:callNumberTo')} />
        <ShelfChoice />
      </SimpleGrid>
    </Form>
  );
}

export default function StocktakesPage() {
  const { dayOf, number } = useFormat();
  const { nameOf, scopeOf } = useNaming();
  const start = (
    <DialogButton variant="filled" label={t('stocktake:start')}>
      {(close) => <StartForm onClose={close} />}
    </DialogButton>
  );
  return (
    <Page title={t('stocktake:title')} hint={t('stocktake:hint')} actions={start}>
      <Paper>
        <PagedTable
          label={t('stocktake:title')}
          list={get('/stocktakes')}
          empty={
            <Empty
              icon={IconClipboardCheck}
              title={t('stocktake:none')}
              hint={t('stocktake:noneHint')}
            />
          }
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
