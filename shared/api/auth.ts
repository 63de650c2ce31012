import { Type } from '@sinclair/typebox';
import { LANGUAGES } from '../languages.ts';
import { ROLES } from './access.ts';
import { defineRoutes } from './route.ts';
import { Id, MAX_ADDRESS_LENGTH, Nullable, OneOf, Text } from './schemas.ts';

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

const Email = Text(MAX_ADDRESS_LENGTH);

const MailLanguage = Type.Optional(OneOf(LANGUAGES));

const askByMail = (what: string) =>
  ({
    access: 'anyone',
    summary: `Ask for ${what} by e-mail; the answer is the same for any address`,
    body: Type.Object({ email: Email, language: MailLanguage }),
    responses: { 202: null },
    refusals: ['MAIL_NOT_SET_UP', 'TOO_MANY_ATTEMPTS'],
  }) as const;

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
  'POST /me/language': {
    access: 'member',
    summary: 'Choose the language of your mail and notices',
    body: Type.Object({ language: OneOf(LANGUAGES) }),
    responses: { 204: null },
  },
  'POST /me/email': {
    access: 'member',
    summary: 'Ask for a link that confirms your new e-mail address or, with null, remove yours',
    body: Type.Object({ email: Nullable(Email), currentPassword: Type.Optional(Password) }),
    responses: { 202: null },
    refusals: ['PASSWORD_WRONG', 'MAIL_NOT_SET_UP', 'TOO_MANY_ATTEMPTS'],
  },
  'POST /me/email/confirm': {
    access: 'member',
    summary: 'Take the address to which this token was mailed',
    body: Type.Object({ token: LinkToken }),
    responses: { 204: null },
    refusals: ['LINK_INVALID'],
  },
  'POST /links/check': {
    access: 'anyone',
    summary: 'Learn whether an e-mailed link still works, without using it up',
    body: Type.Object({
      purpose: OneOf(['sign-in', 'password-reset', 'confirm-email']),
      token: LinkToken,
    }),
    responses: { 200: Type.Object({ email: Type.String() }) },
    refusals: ['LINK_INVALID'],
  },
  'POST /login/link': askByMail('a sign-in link'),
  'POST /password-reset': askByMail('a password-reset link'),
  'POST /join/link': {
    access: 'anyone',
    summary: "With an invitation's token, ask for a link that joins with this e-mail address",
    body: Type.Object({ token: LinkToken, email: Email, language: MailLanguage }),
    responses: { 202: null },
    refusals: ['LINK_INVALID', 'MAIL_NOT_SET_UP', 'TOO_MANY_ATTEMPTS'],
  },
  'POST /login/link/redeem': {
    access: 'anyone',
    summary: 'Sign in with the token of an e-mailed link',
    body: Type.Object({ token: LinkToken }),
    responses: { 200: SignedIn },
    refusals: ['LINK_INVALID'],
  },
  'POST /password-reset/redeem': {
    access: 'anyone',
    summary: 'Set a password with the token of an e-mailed link, and sign in',
    body: Type.Object({ token: LinkToken, password: NewPassword }),
    responses: { 200: SignedIn },
    refusals: ['LINK_INVALID'],
  },
});
