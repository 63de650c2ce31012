import { Stack } from '@mantine/core';
import { IconArrowDownLeft, IconArrowUpRight } from '@tabler/icons-react';
import { get } from '../../../api/calls.ts';
import { useRead } from '../../../api/reads.ts';
import type { Patron } from '../../../components/scans/desk-scan.ts';
import { currentLanguage } from '../../../i18n/language.ts';
import { t } from '../../../i18n/messages.ts';
import { Notice } from '../../../ui/notice.tsx';
import { Page } from '../../../ui/page.tsx';
import { ScanInput } from '../../../ui/scanner/scan-input.tsx';
import { isOffline } from '../station/connection.ts';
import { setMode } from '../station/scanning.ts';
import { type Mode, station } from '../station/station.ts';
import { BackdatingNotice, DayChoice } from './day-choice.tsx';
import classes from './desk.module.css';
import { Finder } from './finder.tsx';
import { Instructions } from './instructions.tsx';
import { Journal } from './journal.tsx';
import { Latest } from './latest.tsx';
import { MemberPanel } from './member-panel.tsx';
import { Receipt } from './receipt.tsx';
import { KeyCap, useShortcuts } from './shortcuts.tsx';
import { Status } from './status.tsx';
import { useTyping } from './typing.ts';
import { Upkeep } from './upkeep.ts';

const MODES = [
  { mode: 'lend', key: 'F2', Emblem: IconArrowUpRight },
  { mode: 'return', key: 'F3', Emblem: IconArrowDownLeft },
] as const;

function ModeSwitch({ current }: { current: Mode }) {
  return (
    <fieldset className={classes.modes} aria-label={t('desk:mode')}>
      {MODES.map(({ mode, key, Emblem }) => (
        <button
          key={mode}
          type="button"
          aria-pressed={mode === current}
          aria-keyshortcuts={key}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => setMode(mode)}
        >
          <Emblem size={22} aria-hidden />
          {t(`desk:modes.${mode}`)}
          <KeyCap name={key} />
        </button>
      ))}
    </fieldset>
  );
}

/** After an offline reload the desk knows a member by their card alone. */
function useBorrower(member: Patron | undefined) {
  const byId = useRead(member?.id ? get(`/desk/members/${member.id}`) : null);
  const byCard = useRead(member && !member.id ? get('/desk/scans', { code: member.card }) : null);
  return byId.data ?? byCard.data?.member ?? undefined;
}

export default function Desk() {
  const mode = station.usePart(({ mode }) => mode);
  const member = station.usePart(({ member }) => member);
  const isSearching = station.usePart(({ search }) => search !== '');
  const offline = isOffline.useValue();
  const { input, finder } = useTyping();
  const borrower = useBorrower(member);
  useShortcuts();

  return (
    <>
      {/* The key draws the memoised parts again in another language. */}
      <div key={currentLanguage()} className="screen-only">
        <Page title={t('desk:desk')} actions={<Status />}>
          <div className={classes.controls} data-tone={mode === 'lend' ? 'good' : 'info'}>
            <ModeSwitch current={mode} />
            <ScanInput
              {...input}
              label={t(`desk:prompts.${mode === 'return' ? mode : member ? 'book' : 'card'}`)}
            />
            {mode === 'return' && <DayChoice name="returnedOn" />}
          </div>
          <BackdatingNotice />
          {offline && <Notice tone="warn">{t('desk:offlineAdvice')}</Notice>}
          <div className={classes.columns}>
            <Latest />
            <aside>
              {member && !isSearching ? (
                <MemberPanel member={borrower ?? member} borrower={borrower} />
              ) : (
                <Finder {...finder} />
              )}
            </aside>
            <Stack gap={20}>
              <Instructions />
              <Journal />
            </Stack>
          </div>
        </Page>
      </div>
      <Upkeep />
      {member && <Receipt member={member} loans={borrower?.loans ?? []} />}
    </>
  );
}
