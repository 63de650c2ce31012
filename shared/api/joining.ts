import { Type } from '@sinclair/typebox';
import { LinkToken, SignedIn } from './auth.ts';
import { MemberFields } from './members.ts';
import { PAGING, PageOf } from './paging.ts';
import { defineRoutes } from './route.ts';
import { Id, Instant, MaybeText, Nullable, OptionalText } from './schemas.ts';

export const Invitation = Type.Object({
  id: Id,
  label: MaybeText,
  group: MaybeText,
  category: MaybeText,
  uses: Type.Integer(),
  maxUses: Nullable(Type.Integer()),
  expiresAt: Instant,
  createdAt: Instant,
});

export const INVITATION_DAYS = 14;

export const JOINING_ROUTES = defineRoutes({
  'GET /invitations': {
    access: 'staff',
    summary: 'List the invitations that have not expired',
    query: Type.Object(PAGING),
    responses: { 200: PageOf(Invitation) },
  },
  'POST /invitations': {
    access: 'staff',
    summary: 'Make a link by which people join, shown this once',
    body: Type.Object({
      label: OptionalText(100),
      group: OptionalText(100),
      category: OptionalText(100),
      days: Type.Optional(Type.Integer({ minimum: 1, maximum: 3650, default: INVITATION_DAYS })),
      maxUses: Type.Optional(Nullable(Type.Integer({ minimum: 1, maximum: 1_000_000 }))),
    }),
    responses: { 201: Type.Object({ id: Id, token: Type.String(), url: MaybeText }) },
  },
  'DELETE /invitations/:id': {
    access: 'staff',
    summary: 'Withdraw an invitation',
    responses: { 204: null },
    refusals: ['INVITATION_NOT_FOUND'],
  },
  'POST /join/check': {
    access: 'anyone',
    summary: 'Learn what joining with a token will ask for',
    body: Type.Object({ token: LinkToken }),
    responses: {
      200: Type.Object({
        email: MaybeText,
        needsPassword: Type.Boolean(),
        members: Type.Optional(
          Type.Array(Type.String(), { description: 'Who already has the mailed address' }),
        ),
      }),
    },
    refusals: ['LINK_INVALID'],
  },
  'POST /join': {
    access: 'anyone',
    summary: 'Become a member and sign in, with the token of an invitation or an e-mailed link',
    body: Type.Object({
      token: LinkToken,
      ...Type.Pick(MemberFields, ['name', 'email', 'password', 'language']).properties,
    }),
    responses: {
      200: Type.Object({
        ...SignedIn.properties,
        csrfToken: Type.Optional(
          Type.String({ description: 'Left out of a keyed answer, which is stored' }),
        ),
        card: Type.String(),
      }),
    },
    refusals: ['LINK_INVALID', 'TOO_MANY_ATTEMPTS'],
  },
  'POST /join/resume': {
    access: 'anyone',
    summary:
      'Sign in after a join whose answer was lost, with the token, key and cookie that it had',
    body: Type.Object({ token: LinkToken, key: Type.String({ maxLength: 64 }) }),
    responses: { 200: SignedIn },
    refusals: ['LINK_INVALID'],
  },
});
