import {
  type Icon,
  IconArrowsExchange,
  IconBookmark,
  IconBooks,
  IconBookUpload,
  IconClipboardCheck,
  IconCode,
  IconFileImport,
  IconLayoutDashboard,
  IconMail,
  IconPrinter,
  IconReportAnalytics,
  IconSettings,
  IconUsers,
} from '@tabler/icons-react';
import type { PageEntry, Section } from '../shell/page-entry.ts';

/** Makes the entries of one section of the navigation. */
const pagesOf =
  (section: Section, access: PageEntry['access'] = 'staff') =>
  (
    path: string,
    load: PageEntry['load'],
    link?: [icon: Icon, en: string, ko: string],
  ): PageEntry => ({
    path,
    access,
    load,
    link: link && { section, icon: link[0], label: { en: link[1], ko: link[2] } },
  });

const lending = pagesOf('lending');
const collection = pagesOf('collection');
const manage = pagesOf('manage');
const admin = pagesOf('manage', 'admin');

export const STAFF_PAGES = [
  lending('/loans', () => import('./loans/loans-page.tsx'), [
    IconArrowsExchange,
    'Loans',
    '대출 현황',
  ]),
  lending('/holds', () => import('./loans/holds-page.tsx'), [IconBookmark, 'Holds', '예약']),
  lending('/members', () => import('./members/members-page.tsx'), [IconUsers, 'Members', '회원']),
  lending('/members/classes', () => import('./members/classes-page.tsx')),
  lending('/members/invitations', () => import('./members/invitations-page.tsx')),
  lending('/members/:id', () => import('./members/member-page.tsx')),
  lending('/notices', () => import('./notices/slips-page.tsx'), [IconMail, 'Notices', '안내문']),
  lending('/notices/wording', () => import('./notices/wording-page.tsx')),
  lending('/notices/schedule', () => import('./notices/schedule-page.tsx')),
  lending('/notices/mail', () => import('./notices/outbox-page.tsx')),

  collection('/titles', () => import('./books/titles-page.tsx'), [IconBooks, 'Books', '도서 관리']),
  collection('/titles/copies', () => import('./books/copies-page.tsx')),
  collection('/titles/copies/:id', () => import('./books/copy-page.tsx')),
  collection('/titles/duplicates', () => import('./books/duplicates-page.tsx')),
  collection('/titles/new', () => import('./books/new-book-page.tsx'), [
    IconBookUpload,
    'Add books',
    '책 등록',
  ]),
  collection('/titles/new/scan', () => import('./intake/intake-page.tsx')),
  collection('/titles/:id', () => import('./books/title-page.tsx')),
  collection('/import', () => import('./import/upload-page.tsx'), [
    IconFileImport,
    'Import and export',
    '가져오기·내보내기',
  ]),
  collection('/import/export', () => import('./import/export-page.tsx')),
  collection('/import/:id', () => import('./import/job-page.tsx')),
  collection('/labels', () => import('./labels/labels-page.tsx'), [
    IconPrinter,
    'Labels and cards',
    '라벨·회원증',
  ]),
  collection('/stocktakes', () => import('./stocktake/stocktakes-page.tsx'), [
    IconClipboardCheck,
    'Stocktake',
    '장서 점검',
  ]),
  collection('/stocktakes/:id', () => import('./stocktake/stocktake-page.tsx')),

  manage('/dashboard', () => import('./reports/dashboard-page.tsx'), [
    IconLayoutDashboard,
    'Dashboard',
    '대시보드',
  ]),
  manage('/reports', () => import('./reports/reports-page.tsx'), [
    IconReportAnalytics,
    'Reports',
    '통계',
  ]),
  admin('/settings', () => import('./settings/library-page.tsx'), [
    IconSettings,
    'Settings',
    '설정',
  ]),
  admin('/settings/rules', () => import('./settings/rules-page.tsx')),
  admin('/settings/calendar', () => import('./settings/calendar-page.tsx')),
  admin('/settings/privacy', () => import('./settings/privacy-page.tsx')),
  admin('/settings/mail', () => import('./settings/mail-page.tsx')),
  admin('/settings/tokens', () => import('./settings/tokens-page.tsx')),
  admin('/settings/backups', () => import('./settings/backups-page.tsx')),
  admin('/settings/audit', () => import('./settings/audit-page.tsx')),
  manage('/api', () => import('./api/api-page.tsx'), [IconCode, 'API reference', 'API 문서']),
];
