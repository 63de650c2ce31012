import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { post, UNKEYED } from '../../api/calls.ts';
import { may, restartAt, useSession } from '../../api/session.ts';
import { Brand } from '../../components/layout/brand.tsx';
import { DeadEnd } from '../../components/layout/dead-ends.tsx';
import { Doorway, WIDE_BUTTON } from '../../components/layout/doorway.tsx';
import { Preferences } from '../../components/layout/preferences.tsx';
import { DueTag } from '../../components/loans/due-tag.tsx';
import { usePendingCount } from '../../components/scans/desk-outbox.ts';
import { t } from '../../i18n/messages.ts';
import { Form } from '../../ui/form.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, usePageTitle } from '../../ui/page.tsx';
import { codeInScan } from '../../ui/scanner/label-address.ts';
import { ScanInput } from '../../ui/scanner/scan-input.tsx';
import classes from './kiosk.module.css';
import { Invitation, ReplyVerdict } from './reply.tsx';
import { StaffExit } from './staff-exit.tsx';
import { endVisit, enterPin, FORGET_MS, scan, visit } from './visit.ts';

/** Ends the visit after a pause, and shows how long is left. */
function Countdown() {
  const present = visit.useValue();
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!present.reply || present.isWaiting) return;
    const shrinking = bar.current?.animate({ scale: ['1 1', '0 1'] }, FORGET_MS);
    const timer = setTimeout(endVisit, FORGET_MS);
    return () => {
      shrinking?.cancel();
      clearTimeout(timer);
    };
  }, [present]);
  return present.reader && <div ref={bar} className={classes.countdown} />;
}

/** Leaves out the book that the reply is about. */
function Unborrowed() {
  const { unborrowed, reply } = visit.useValue();
  const onShow = reply && 'book' in reply ? reply.book?.barcode : undefined;
  return unborrowed
    .filter(({ barcode }) => barcode !== onShow)
    .map(({ barcode, title }) => (
      <Notice key={barcode} tone="bad">
        {t('kiosk:notBorrowed', { title })}
      </Notice>
    ));
}

function SelfCheckout() {
  const { reader, loans, reply } = visit.useValue();
  const pinFor = reply && 'card' in reply ? reply.card : undefined;

  usePageTitle(t('kiosk:title'));
  return (
    <div className={classes.kiosk}>
      <header>
        <Brand />
        <Preferences />
      </header>
      <Stack component="main" gap="lg">
        <Title ta="center">{t('kiosk:title')}</Title>
        {reader && (
          <div className={classes.reader}>
            <strong>{t('kiosk:borrowingAs', { name: reader.name })}</strong>{' '}
            <Button size="lg" variant="default" onClick={endVisit}>
              {t('kiosk:notYou')}
            </Button>
          </div>
        )}
        {reply ? <ReplyVerdict reply={reply} /> : <Invitation />}
        <Unborrowed />
        <Countdown />
        <Group>
          {pinFor === undefined ? (
            <ScanInput
              label={t('kiosk:scanHere')}
              onScan={(text) => text && scan(codeInScan(text))}
            />
          ) : (
            // Its own key, so that half a PIN never shows in the other field.
            <ScanInput
              key="pin"
              className={classes.pin}
              inputMode="numeric"
              label={t('kiosk:pin')}
              onScan={(text) => text && enterPin(pinFor, codeInScan(text))}
            />
          )}
          {(reader || pinFor) && (
            <Button size="xl" onClick={endVisit}>
              {t('kiosk:done')}
            </Button>
          )}
        </Group>
        {loans.length > 0 && (
          <Panel title={t('kiosk:borrowedNow')}>
            {loans.map(({ id, title, dueOn }) => (
              <Group key={id} justify="space-between" wrap="nowrap">
                <Text fw={500}>{title}</Text>
                <DueTag loan={{ dueOn, daysOverdue: 0 }} />
              </Group>
            ))}
          </Panel>
        )}
      </Stack>
      <Group component="footer" justify="end">
        <StaffExit />
      </Group>
    </div>
  );
}

export default function Kiosk() {
  const waiting = usePendingCount();
  const session = useSession();
  if (session.role === 'kiosk') return <SelfCheckout />;
  if (!may(session, 'staff')) return <DeadEnd reason="forbidden" />;
  return (
    <Doorway
      title={t('kiosk:title')}
      hint={t('kiosk:startHint')}
      footer={<TextLink to="/desk">{t('kiosk:backToDesk')}</TextLink>}
    >
      {waiting > 0 && <Notice tone="warn">{t('kiosk:unsent', { count: waiting })}</Notice>}
      <Text size="sm">{t('kiosk:easyCards')}</Text>
      <Form
        request={() => post('/kiosk/session', undefined, UNKEYED)}
        onDone={() => restartAt('/kiosk')}
        submit={t('kiosk:start')}
        submitLook={WIDE_BUTTON}
      />
    </Doorway>
  );
}
