import { IconBarcode, IconBookmarks, IconSearch, IconUserCircle } from '@tabler/icons-react';
import type { Access } from '../../../shared/api/access.ts';
import { may, type Session } from '../api/session.ts';
import { type PageEntry, pagesOf } from './page-entry.ts';
import { STAFF_PAGES } from './staff-pages.ts';

/** A page without the navigation. */
const bare = (path: string, load: PageEntry['load'], access: Access = 'anyone'): PageEntry => ({
  path,
  access,
  load,
  isBare: true,
});

const staff = pagesOf('manage');
const desk = pagesOf('lending', 'desk');
const reader = pagesOf('reading', 'reader');
const member = pagesOf('reading', 'member');
const own = pagesOf('own', 'member');

export const PAGES = [
  bare('/setup', () => import('../screens/setup/setup.tsx')),
  bare('/sign-in', () => import('../screens/account/sign-in.tsx')),
  bare('/join', () => import('../screens/account/join.tsx')),
  bare('/reset-password', () => import('../screens/account/reset-password.tsx')),
  bare('/confirm-email', () => import('../screens/account/confirm-email.tsx')),
  bare('/kiosk', () => import('../screens/kiosk/kiosk.tsx'), 'signed-in'),
  staff('/welcome', () => import('../screens/setup/welcome.tsx')),
  desk('/desk', () => import('../screens/desk/screen/desk.tsx'), [IconBarcode, 'desk']),
  desk('/desk/resolve', () => import('../screens/desk/resolve/resolve.tsx')),
  ...STAFF_PAGES,
  reader('/catalogue', () => import('../screens/reader/catalogue.tsx'), [IconSearch, 'catalogue']),
  reader('/catalogue/:id', () => import('../screens/reader/title-page.tsx')),
  reader('/b/:barcode', () => import('../screens/reader/label-page.tsx')),
  member('/shelf', () => import('../screens/reader/shelf.tsx'), [IconBookmarks, 'shelf']),
  own('/account', () => import('../screens/account/account.tsx'), [IconUserCircle, 'account']),
];

export function mayOpen(session: Session, { access }: PageEntry) {
  if (access !== 'reader') return may(session, access);
  return session.library.publicCatalogue || may(session, 'member');
}

export const homeOf = (session: Session) => (may(session, 'desk') ? '/desk' : '/catalogue');
