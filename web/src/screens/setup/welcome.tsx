import { Stack, Title } from '@mantine/core';
import {
  type Icon,
  IconBarcode,
  IconBookUpload,
  IconFileImport,
  IconUsersPlus,
} from '@tabler/icons-react';
import { Link } from 'wouter';
import { t, texts } from '../../i18n/messages.ts';
import { Page } from '../../ui/page.tsx';
import classes from './welcome.module.css';

function Way({
  to,
  icon: Emblem,
  title,
  hint,
}: Record<'to' | 'title' | 'hint', string> & { icon: Icon }) {
  return (
    <Link href={to} className={classes.choice}>
      <Emblem size={32} stroke={1.5} aria-hidden />
      <span>
        <strong>{title}</strong>
        <span>{hint}</span>
      </span>
    </Link>
  );
}

export default function Welcome() {
  return (
    <Stack maw={760} mx="auto" pt="xl">
      <Page title={t('setup:ready')} hint={t('setup:readyHint')}>
        <div className={classes.pair}>
          <Way to="/import?kind=catalogue" icon={IconFileImport} {...texts('setup:importFile')} />
          <Way to="/titles/new" icon={IconBookUpload} {...texts('setup:addBook')} />
        </div>
        <Title order={2} size="h4" mt="md">
          {t('setup:afterwards')}
        </Title>
        <div className={classes.pair}>
          <Way to="/members" icon={IconUsersPlus} {...texts('setup:addMembers')} />
          <Way to="/desk" icon={IconBarcode} {...texts('setup:openDesk')} />
        </div>
      </Page>
    </Stack>
  );
}
