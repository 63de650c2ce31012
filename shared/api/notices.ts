import { type Static, Type } from '@sinclair/typebox';
import { LANGUAGES } from '../languages.ts';
import { MAIL_KINDS } from '../mail-kinds.ts';
import { editRoutes, settingsRoutes } from './editing.ts';
import { BY_CLASS, ROLL_WITH_LEAVERS } from './members.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Day, Id, MaybeText, OneOf, Text } from './schemas.ts';

export const SlipFilter = Type.Object({
  kind: OneOf(['due-soon', 'overdue', 'hold-ready']),
  ...BY_CLASS,
  withoutEmail: Type.Optional(Type.Boolean({ description: 'Only those whom mail cannot reach' })),
  ...PAGING,
});

export const Slip = Type.Object({
  id: Id,
  ...ROLL_WITH_LEAVERS,
  email: MaybeText,
  subject: Type.String(),
  text: Type.String(),
  books: Type.Array(
    Type.Object({
      title: Type.String(),
      barcode: Type.String(),
      day: Day,
      daysOverdue: Type.Integer(),
    }),
  ),
});

const On = Type.Boolean({ default: true, description: 'This notice is mailed' });

const Count = (minimum: number, maximum: number, usual: number, description: string) =>
  Type.Integer({ minimum, maximum, default: usual, description });

export const NoticeSettings = Type.Object({
  dueSoon: On,
  overdue: On,
  holdReady: On,
  takenOver: On,
  dueSoonDays: Count(0, 30, 2, 'How many days before the due date'),
  overdueEveryDays: Count(1, 365, 7, 'The days between two overdue notices to one member'),
  overdueReminders: Count(0, 100, 2, 'How many reminders follow the first overdue notice'),
  sendHour: {
    ...Count(0, 23, 8, 'Notices of due and overdue books wait for this hour of the day'),
    'x-rule': 'hour',
  },
});

export type NoticeSettings = Static<typeof NoticeSettings>;

export const WordingKey = Type.Object({ kind: OneOf(MAIL_KINDS), language: OneOf(LANGUAGES) });

const WordingFields = Type.Object({ subject: Text(200), body: Text(5000) });

export const Wording = Type.Object({
  ...WordingKey.properties,
  ...WordingFields.properties,
  isCustom: Type.Boolean(),
  placeholders: Type.Array(Type.String()),
});

export const NOTICE_ROUTES = defineRoutes({
  'GET /notices': {
    access: 'staff',
    summary: 'List notices to print, one for each member, in the order of their groups',
    query: SlipFilter,
    responses: { 200: PageOf(Slip) },
  },
  ...settingsRoutes('/settings/notices', {
    noun: 'which notices are mailed, and when',
    access: 'staff',
    shown: NoticeSettings,
    fields: NoticeSettings,
  }),
  'GET /notices/wording': {
    access: 'staff',
    summary: 'List the wording of every message',
    responses: { 200: PageOf(Wording) },
  },
  'GET /notices/wording/:kind/:language': {
    access: 'staff',
    summary: "Get a message's wording",
    params: WordingKey,
    responses: { 200: Wording },
  },
  ...editRoutes('/notices/wording/:kind/:language', {
    noun: "a message's wording",
    access: 'staff',
    params: WordingKey,
    shown: Wording,
    fields: WordingFields,
  }),
  'DELETE /notices/wording/:kind/:language': {
    access: 'staff',
    summary: 'Go back to the built-in wording',
    params: WordingKey,
    responses: { 204: null },
    refusals: ['PRECONDITION_FAILED'],
  },
  'POST /notices/wording/:kind/:language/preview': {
    access: 'staff',
    summary: 'See a wording filled in with sample data, without saving it',
    params: WordingKey,
    body: WordingFields,
    responses: { 200: Type.Object({ subject: Type.String(), text: Type.String() }) },
  },
});
