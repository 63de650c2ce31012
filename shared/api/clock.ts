import { type Static, Type } from '@sinclair/typebox';
import { defineRoutes } from './route.ts';
import { Instant, Nullable, OneOf } from './schemas.ts';

const CLOCK_STATUSES = ['confirmed', 'assumed', 'unconfirmed'] as const;
export type ClockStatus = (typeof CLOCK_STATUSES)[number];

const ClockReport = Type.Object({
  now: Instant,
  status: {
    ...OneOf(CLOCK_STATUSES),
    description:
      'After a jump, work that cannot be undone waits while the time is `unconfirmed`. ' +
      'A day of running makes it `assumed`, and then only erasure waits.',
  },
  trustedAt: { ...Nullable(Instant), description: 'What the clock said before it came into doubt' },
  isOwnComputer: Type.Boolean({ description: "Whether the caller shares the server's clock" }),
});
export type ClockReport = Static<typeof ClockReport>;

export const CLOCK_ROUTES = defineRoutes({
  'GET /clock': {
    access: 'desk',
    summary: "Get the server's time, and whether it is confirmed",
    responses: { 200: ClockReport },
  },
  'POST /clock/readings': {
    access: 'staff',
    summary: "Report your own clock, which confirms or disputes the server's. Takes no key",
    body: Type.Object({ time: Instant }),
    responses: { 200: ClockReport },
  },
  'POST /clock/confirm': {
    access: 'admin',
    summary: "Confirm that the server's time is right",
    body: Type.Object({ time: { ...Instant, description: 'The time that you are confirming' } }),
    responses: { 204: null },
    refusals: ['CLOCK_DIFFERS'],
  },
});
