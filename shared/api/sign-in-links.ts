import { Type } from '@sinclair/typebox';
import { LinkToken, NewPassword, SignedIn } from './auth.ts';
import { defineRoutes } from './route.ts';
import { MAX_ADDRESS_LENGTH, Text } from './schemas.ts';

const Email = Text(MAX_ADDRESS_LENGTH);

const askByMail = (what: string) =>
  ({
    access: 'anyone',
    summary: `Ask for ${what} by e-mail; the answer is the same for any address`,
    body: Type.Object({ email: Email }),
    responses: { 202: null },
    refusals: ['MAIL_NOT_SET_UP', 'TOO_MANY_ATTEMPTS'],
  }) as const;

export const SIGN_IN_LINK_ROUTES = defineRoutes({
  'POST /login/link': askByMail('a sign-in link'),
  'POST /password-reset': askByMail('a password-reset link'),
  'POST /join/link': {
    access: 'anyone',
    summary: "With an invitation's token, ask for a link that joins with this e-mail address",
    body: Type.Object({ token: LinkToken, email: Email }),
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
