import { Button } from '@mantine/core';
import { useIdle, useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import { restartAt } from '../../api/session.ts';
import { PasswordSignIn } from '../../components/account/passwords.tsx';
import { t } from '../../i18n/messages.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Hint } from '../../ui/hint.tsx';
import { codeInScan } from '../../ui/scanner/label-address.ts';
import { looksLikeWords } from '../../ui/scanner/typed-code.ts';
import { addKey, type Burst, isScanned } from './bursts.ts';
import { endVisit, FORGET_MS, scan } from './visit.ts';

const IDLE = {
  events: ['keydown', 'input', 'pointerdown'],
  initialState: false,
} satisfies Parameters<typeof useIdle>[1];

/** Hears a scanner in the dialog. What went into the password field is never passed on. */
function useScans(onScan: (text: string | undefined) => void) {
  const burst = useRef<Burst>(undefined);
  useWindowEvent(
    'keydown',
    (event) => {
      const { key, target, timeStamp } = event;
      if (event.repeat) return;
      if (key !== 'Enter' && key !== 'Tab') {
        burst.current = addKey(burst.current, key, timeStamp);
        return;
      }
      const keys = burst.current;
      burst.current = undefined;
      const field = target instanceof HTMLInputElement ? target : undefined;
      const scanned = isScanned(keys, timeStamp) ? keys.text : undefined;
      // A slow scanner, or a reader who types a card's number, gives a code and no password.
      const isLoneCode =
        key === 'Enter' &&
        field?.name === 'username' &&
        !looksLikeWords(field.value) &&
        !field.form?.checkValidity();
      const text = scanned ?? (isLoneCode ? field.value : undefined);
      if (text === undefined) return;
      event.preventDefault();
      onScan(field?.type === 'password' ? undefined : text);
    },
    { capture: true },
  );
}

function SignInDialog({ onClose }: { onClose: () => void }) {
  const isIdle = useIdle(FORGET_MS, IDLE);
  useEffect(() => {
    if (isIdle) onClose();
  });
  useScans((text) => {
    onClose();
    if (text) scan(codeInScan(text.trim()));
  });
  return (
    <Dialog title={t('kiosk:leaveTitle')} onClose={onClose}>
      <Hint>{t('kiosk:leaveHint')}</Hint>
      <PasswordSignIn onDone={() => restartAt('/')} />
    </Dialog>
  );
}

/** The way out for staff. It gives the kiosk back to the readers after a pause, or at a scan. */
export function StaffExit() {
  const [isOpen, setOpen] = useState(false);
  function open() {
    endVisit();
    setOpen(true);
  }
  return (
    <>
      <Button variant="subtle" color="gray" c="dimmed" fw={500} onClick={open}>
        {t('kiosk:leave')}
      </Button>
      {isOpen && <SignInDialog onClose={() => setOpen(false)} />}
    </>
  );
}
