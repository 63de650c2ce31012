import { Type } from '@sinclair/typebox';
import { ROLES } from './access.ts';
import { defineRoutes } from './route.ts';
import { Id, Nullable, OneOf, Text } from './schemas.ts';

export const MAX_PASSWORD_LENGTH = 1024;

const Password = Type.String({ maxLength: MAX_PASSWORD_LENGTH, writeOnly: true });

export const SignedIn = Type.Object({
  memberId: Id,
  role: OneOf([...ROLES, 'kiosk']),
  csrfToken: Type.String(),
});

export const NewPassword = Type.String({
  minLength: 8,
  maxLength: MAX_PASSWORD_LENGTH,
  writeOnly: true,
});

export const LinkToken = Type.String({ maxLength: 200 });

export const AUTH_ROUTES = defineRoutes({
  'GET /csrf': {
    access: 'anyone',
    summary: 'Get the CSRF token that belongs to the cookie',
    responses: { 200: Type.Object({ token: Type.String(), memberId: Nullable(Id) }) },
  },
  'POST /login': {
    access: 'anyone',
    summary: 'Sign in with a card or e-mail address, as JSON or as a form',
    body: Type.Object({ username: Text(320), password: Password }),
    responses: { 200: SignedIn, 303: null },
    refusals: ['UNAUTHENTICATED', 'TOO_MANY_ATTEMPTS'],
  },
  'POST /logout': {
    access: 'signed-in',
    summary: 'Sign out',
    responses: { 204: null },
  },
  'POST /me/password': {
    access: 'member',
    summary: 'Change your password, which ends your other sessions',
    body: Type.Object({ currentPassword: Password, password: NewPassword }),
    responses: { 200: SignedIn },
    refusals: ['PASSWORD_WRONG', 'TOO_MANY_ATTEMPTS'],
  },
});
