import { Anchor } from '@mantine/core';
import { addressOf, get } from '../../api/calls.ts';
import { t } from '../../i18n/messages.ts';
import { Page } from '../../ui/page.tsx';

export default function ApiPage() {
  return (
    <Page title={t('admin:api.title')} hint={t('admin:api.hint')}>
      <Anchor href={addressOf(get('/openapi.json'))}>/openapi.json</Anchor>
    </Page>
  );
}
