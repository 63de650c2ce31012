import { frameOf } from '../../ui/tabs.tsx';

export const NoticesFrame = frameOf('notice-pages:notices', {
  '/notices': 'notice-pages:slips',
  '/notices/wording': 'notice-pages:wording',
  '/notices/schedule': 'notice-pages:schedule',
  '/notices/mail': 'notice-pages:outbox',
});
