import { ActionIcon } from '@mantine/core';
import { IconMenu2, IconX } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { may, useSession } from '../api/session.ts';
import { signInPath } from '../components/account/destination.ts';
import { SignOut } from '../components/account/sign-out.tsx';
import { Brand } from '../components/layout/brand.tsx';
import { Preferences } from '../components/layout/preferences.tsx';
import { t } from '../i18n/messages.ts';
import { ButtonLink } from '../ui/links.tsx';
import { ClockCheck } from './clock-check.tsx';
import classes from './frame.module.css';
import { SideLinks, TabLinks } from './navigation.tsx';

function Sidebar() {
  const { me } = useSession();
  const [isOpen, setOpen] = useState(false);
  return (
    <header className={classes.sidebar} data-open={isOpen || undefined}>
      <div className={classes.top}>
        <Brand />
        <ActionIcon
          className={classes.burger}
          variant="default"
          size="lg"
          aria-label={t('shell:menu')}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? <IconX size={20} /> : <IconMenu2 size={20} />}
        </ActionIcon>
      </div>
      <div
        className={classes.drawer}
        onClickCapture={({ target }) => (target as Element).closest('a') && setOpen(false)}
      >
        <SideLinks />
        <div className={classes.foot}>
          <Link href="/account" className={classes.person}>
            <strong>{me?.name}</strong>
            <span>{me && t(`common:roles.${me.role}`)}</span>
          </Link>
          <SignOut variant="subtle" color="gray" c="dimmed" fw={500} px="xs" />
          <Preferences />
        </div>
      </div>
    </header>
  );
}

function TopBar() {
  const { me } = useSession();
  return (
    <header className={classes.bar}>
      <Brand />
      {me && <TabLinks />}
      <Preferences />
      {!me && (
        <ButtonLink to={signInPath()} flex="none">
          {t('shell:signIn')}
        </ButtonLink>
      )}
    </header>
  );
}

/** After Back or Forward, the browser itself restores the place on the page. */
let isRevisit = false;
addEventListener('popstate', () => {
  isRevisit = true;
});

export function Frame({ children }: { children: ReactNode }) {
  const worksHere = may(useSession(), 'desk');
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);

  // A new page starts at its top, for eyes and for screen readers, unless it has taken the focus.
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    if (!isRevisit) scrollTo(0, 0);
    isRevisit = false;
    if (!main.current?.contains(document.activeElement))
      main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <div className={worksHere ? classes.staff : classes.reader}>
      <a href="#content" className={classes.skip}>
        {t('shell:skip')}
      </a>
      {worksHere ? <Sidebar /> : <TopBar />}
      <main id="content" ref={main} tabIndex={-1} className={classes.main}>
        {worksHere && <ClockCheck />}
        {children}
      </main>
    </div>
  );
}
