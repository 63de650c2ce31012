import { type Static, Type } from '@sinclair/typebox';
import { TITLE_NAME } from './catalogue-fields.ts';
import { Override } from './obstacles.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Created, Day, Id, Instant, MaybeText, NearDay, Nullable, OneOf } from './schemas.ts';

export const HOLD_STATUSES = ['waiting', 'ready', 'fulfilled', 'cancelled', 'expired'] as const;

export const Hold = Type.Object({
  id: Id,
  titleId: Id,
  memberId: Id,
  status: OneOf(HOLD_STATUSES),
  bookId: Nullable(Id),
  position: Nullable(Type.Integer({ description: 'The place in the queue; 1 is next' })),
  placedAt: Instant,
  readyAt: Nullable(Instant),
  expiresOn: Nullable({ ...Day, description: 'The last day on which to collect the book' }),
  endedAt: Nullable(Instant),
  ...TITLE_NAME,
  barcode: MaybeText,
  memberName: Type.String(),
});

export type Hold = Static<typeof Hold>;

export const Pull = Type.Object({
  ...Hold.properties,
  bookId: { ...Id, description: 'A copy to fetch' },
  barcode: Type.String(),
  callNumber: Nullable(Type.String()),
  location: Nullable(Type.String()),
});

export const ListedHold = Type.Object({ ...Hold.properties, coverId: Nullable(Id) });

export const HOLD_ROUTES = defineRoutes({
  'GET /holds/pull-list': {
    access: 'staff',
    summary: 'List the copies to fetch from the shelves for waiting holds',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(Pull) },
  },
  'POST /holds/:id/ready': {
    access: 'staff',
    summary: 'Set a copy aside for a waiting hold',
    body: Type.Object({ bookId: Id }),
    responses: { 200: Hold },
    hasEtag: true,
    refusals: [
      'HOLD_NOT_FOUND',
      'BOOK_NOT_FOUND',
      'HOLD_NOT_WAITING',
      'LOAN_CONFLICT',
      'HELD_FOR_ANOTHER',
      'BOOK_NOT_CIRCULATING',
    ],
  },
  'POST /holds/:id/extend': {
    access: 'staff',
    summary: 'Keep a ready hold for longer',
    body: Type.Object({
      expiresOn: Type.Optional({
        ...NearDay,
        description: 'A closed day gives the next open one. Left out, one more pickup period',
      }),
    }),
    responses: { 200: Hold },
    hasEtag: true,
    refusals: ['HOLD_NOT_FOUND', 'HOLD_NOT_READY'],
  },
  'GET /holds': {
    access: 'member',
    summary: "List holds in the order of placing: your own or, for staff, everyone's",
    query: Type.Object({
      status: Type.Optional(OneOf(['open', 'all', ...HOLD_STATUSES])),
      titleId: Type.Optional(Id),
      memberId: Type.Optional(Id),
      ...PAGING,
    }),
    responses: { 200: PageOf(ListedHold) },
  },
  'GET /holds/:id': {
    access: 'member',
    summary: 'Get a hold',
    responses: { 200: Hold },
    refusals: ['HOLD_NOT_FOUND'],
  },
  'POST /holds': {
    access: 'member',
    summary: 'Join the queue for a title; staff may name another member',
    body: Type.Object({ titleId: Id, memberId: Type.Optional(Id), override: Override }),
    responses: { 201: Created },
    creates: Hold,
    refusals: [
      'TITLE_NOT_FOUND',
      'MEMBER_NOT_FOUND',
      'ALREADY_HELD',
      'ALREADY_BORROWED',
      'NOT_HOLDABLE',
      'HOLD_LIMIT_REACHED',
      'MEMBER_RETIRED',
      'MEMBER_BLOCKED',
      'MEMBER_EXPIRED',
    ],
  },
  'DELETE /holds/:id': {
    access: 'member',
    summary: 'Cancel a hold; a copy that was kept for it passes to the next in line',
    responses: { 204: null },
    refusals: ['HOLD_NOT_FOUND', 'HOLD_ENDED', 'PRECONDITION_FAILED'],
  },
});
