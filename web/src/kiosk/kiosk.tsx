import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { PasswordSignIn } from '../account/passwords.tsx';
import { may, restartAt, useSession } from '../api/session.ts';
import { UNKEYED } from '../api/writes.ts';
import { usePendingCount } from '../desk/station/outbox.ts';
import { useWords } from '../language/words.ts';
import { DialogButton } from '../parts/dialog-button.tsx';
import { DueTag } from '../parts/due-tag.tsx';
import { Form } from '../parts/form.tsx';
import { TextLink } from '../parts/links.tsx';
import { Notice } from '../parts/notice.tsx';
import { Panel, usePageTitle } from '../parts/page.tsx';
import { codeInScan } from '../scanner/label-address.ts';
import { ScanInput } from '../scanner/scan-input.tsx';
import { Brand } from '../shell/brand.tsx';
import { DeadEnd } from '../shell/dead-ends.tsx';
import { Doorway, WIDE_BUTTON } from '../shell/doorway.tsx';
import { Preferences } from '../shell/preferences.tsx';
import { WORDS as SHELL } from '../shell/words.ts';
import classes from './kiosk.module.css';
import { Invitation, ReplyVerdict } from './reply.tsx';
import { endVisit, scan, visit } from './visit.ts';
import { WORDS } from './words.ts';

const FORGET_MS = 20_000;

/** Ends the visit after a pause, and shows how long is left. */
function Countdown() {
  const present = visit.useValue();
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!present.reply) return;
    bar.current?.animate({ scale: ['1 1', '0 1'] }, FORGET_MS);
    const timer = setTimeout(endVisit, FORGET_MS);
    return () => clearTimeout(timer);
  }, [present]);
  return present.card && <div ref={bar} className={classes.countdown} />;
}

function SelfCheckout() {
  const t = useWords(WORDS);
  const { card, loans, reply } = visit.useValue();

  usePageTitle(t.title);
  return (
    <div className={classes.kiosk}>
      <header>
        <Brand />
        <Preferences />
      </header>
      <Stack component="main" gap="lg">
        <Title ta="center">{t.title}</Title>
        {reply ? <ReplyVerdict reply={reply} /> : <Invitation />}
        <Countdown />
        <Group>
          <ScanInput label={t.scanHere} onScan={(text) => text && scan(codeInScan(text))} />
          {card && (
            <Button size="xl" onClick={endVisit}>
              {t.done}
            </Button>
          )}
        </Group>
        {loans.length > 0 && (
          <Panel title={t.borrowedNow}>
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
        <DialogButton
          variant="subtle"
          color="gray"
          c="dimmed"
          fw={500}
          label={t.leave}
          title={t.leaveTitle}
        >
          {() => <PasswordSignIn onDone={() => restartAt('/')} />}
        </DialogButton>
      </Group>
    </div>
  );
}

export default function Kiosk() {
  const t = useWords(WORDS);
  const { unsent, unsentAdvice } = useWords(SHELL);
  const waiting = usePendingCount();
  const session = useSession();
  if (session.role === 'kiosk') return <SelfCheckout />;
  if (!may(session, 'staff')) return <DeadEnd reason="forbidden" />;
  return (
    <Doorway
      title={t.title}
      hint={t.startHint}
      footer={<TextLink to="/desk">{t.backToDesk}</TextLink>}
    >
      {waiting > 0 && <Notice tone="warn">{`${unsent(waiting)}. ${unsentAdvice}`}</Notice>}
      <Form
        request={() => ['POST', '/kiosk/session', undefined, UNKEYED]}
        onDone={() => restartAt('/kiosk')}
        submit={t.start}
        submitLook={WIDE_BUTTON}
      />
    </Doorway>
  );
}
