import type { FastifyRequest } from 'fastify';
import { clocksAgree } from '../../shared/clock-tolerance.ts';
import { recordActions } from '../audit/record.ts';
import { invalid, Problem } from '../errors/problem.ts';
import type { Api } from '../http/api.ts';
import { clockSection, statusOf } from '../settings/clock.ts';
import { confirmTime, disputeTime } from './changes.ts';
import { isOwnComputer } from './own-computer.ts';

/** A leap second is a valid instant that `Date` cannot read. */
function parseTime(text: string) {
  const time = new Date(text);
  if (Number.isNaN(time.getTime())) throw invalid('time', 'instant');
  return time;
}

export function clockRoutes(api: Api) {
  const { database, lifecycle, clock, clockStatus } = api.services;

  async function report(request: FastifyRequest) {
    await clockStatus();
    const state = await clockSection.read(database.read);
    return {
      now: clock().toISOString(),
      status: statusOf(state),
      trustedAt: state.doubt?.trustedAt ?? null,
      isOwnComputer: isOwnComputer(request),
    };
  }

  api.read('GET /clock', (_db, _call, request) => report(request));

  // Without a key, since a reading is worth nothing later and does no harm twice.
  api.direct('POST /clock/readings', async ({ actor, body, now }, { request }) => {
    const theirs = parseTime(body.time);
    await clockStatus();
    await database.transaction(async (tx) => {
      if (!clocksAgree(theirs.getTime(), now.getTime())) return disputeTime(tx, theirs, now);
      if (isOwnComputer(request) || !(await confirmTime(tx, lifecycle, now))) return;
      await recordActions(tx, [{ at: now, actorId: actor.id, action: 'POST /clock/readings' }]);
    });
    return report(request);
  });

  api.write(
    'POST /clock/confirm',
    async (tx, { body, now }) => {
      if (!clocksAgree(parseTime(body.time).getTime(), now.getTime())) {
        throw new Problem('CLOCK_DIFFERS');
      }
      await confirmTime(tx, lifecycle, now);
      return {};
    },
    clockStatus,
  );
}
