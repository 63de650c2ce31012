import { IconBarcode, IconBookmarks, IconSearch, IconUserCircle } from '@tabler/icons-react';
import { may, type Session } from '../api/session.ts';
import type { PageEntry } from './page-entry.ts';
import { STAFF_PAGES } from './staff-pages.ts';

const OPEN_DOOR = { access: 'anyone', isBare: true } as const;

export const PAGES: PageEntry[] = [
  { ...OPEN_DOOR, path: '/setup', load: () => import('../screens/setup/setup.tsx') },
  { ...OPEN_DOOR, path: '/sign-in', load: () => import('../screens/account/sign-in.tsx') },
  { ...OPEN_DOOR, path: '/join', load: () => import('../screens/account/join.tsx') },
  {
    ...OPEN_DOOR,
    path: '/reset-password',
    load: () => import('../screens/account/reset-password.tsx'),
  },
  {
    path: '/kiosk',
    access: 'signed-in',
    isBare: true,
    load: () => import('../screens/kiosk/kiosk.tsx'),
  },
  { path: '/welcome', access: 'staff', load: () => import('../screens/setup/welcome.tsx') },
  {
    path: '/desk',
    access: 'desk',
    load: () => import('../screens/desk/screen/desk.tsx'),
    link: { section: 'lending', icon: IconBarcode, label: 'desk' },
  },
  {
    path: '/desk/resolve',
    access: 'desk',
    load: () => import('../screens/desk/resolve/resolve.tsx'),
  },
  ...STAFF_PAGES,
  {
    path: '/catalogue',
    access: 'reader',
    load: () => import('../screens/reader/catalogue.tsx'),
    link: { section: 'reading', icon: IconSearch, label: 'catalogue' },
  },
  {
    path: '/catalogue/:id',
    access: 'reader',
    load: () => import('../screens/reader/title-page.tsx'),
  },
  { path: '/b/:barcode', access: 'reader', load: () => import('../screens/reader/label-page.tsx') },
  {
    path: '/shelf',
    access: 'member',
    load: () => import('../screens/reader/shelf.tsx'),
    link: { section: 'reading', icon: IconBookmarks, label: 'shelf' },
  },
  {
    path: '/account',
    access: 'member',
    load: () => import('../screens/account/account.tsx'),
    link: { section: 'own', icon: IconUserCircle, label: 'account' },
  },
];

export function mayOpen(session: Session, { access }: PageEntry) {
  if (access !== 'reader') return may(session, access);
  return session.library.publicCatalogue || may(session, 'member');
}

export const homeOf = (session: Session) => (may(session, 'desk') ? '/desk' : '/catalogue');
