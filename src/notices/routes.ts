import { NOTICE_KINDS } from '../../shared/mail-kinds.ts';
import type { Api } from '../http/api.ts';
import { startDelivery } from '../mail/delivery.ts';
import { outboxRoutes } from '../mail/outbox-routes.ts';
import { mailSettingsRoutes } from '../mail/settings-routes.ts';
import { linkRoutes } from '../members/link-routes.ts';
import { sectionRoutes } from '../settings/section-routes.ts';
import { MINUTE_MS } from '../time/days.ts';
import { composeMail } from './compose.ts';
import { sweepMarks } from './marks.ts';
import { scheduleNotices } from './schedule.ts';
import { noticeSection } from './settings.ts';
import { listSlips } from './slip-list.ts';
import { wordingRoutes } from './wording-routes.ts';

const SWEEP_INTERVAL_MS = 12 * 60 * MINUTE_MS;

/** Everything that sends mail shares one delivery task. */
export function noticeRoutes(api: Api) {
  const { services } = api;
  const delivery = startDelivery(services, composeMail);
  mailSettingsRoutes(api);
  outboxRoutes(api, delivery);
  linkRoutes(api, delivery);
  sectionRoutes(api, '/settings/notices', noticeSection);
  wordingRoutes(api);

  api.read('GET /notices', async (_db, { query, now }) => {
    // Has a jump of the clock recorded before anyone is called late.
    await services.clockStatus();
    return services.database.longRead((db) => listSlips(db, query, now));
  });

  scheduleNotices(api, delivery);
  services.every('sweep notices', SWEEP_INTERVAL_MS, async (stop) => {
    for (const kind of NOTICE_KINDS) await sweepMarks(services, kind, stop);
  });
}
