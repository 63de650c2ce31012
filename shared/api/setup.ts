import { Type } from '@sinclair/typebox';
import { LinkToken, NewPassword, SignedIn } from './auth.ts';
import { MemberFields } from './members.ts';
import { defineRoutes } from './route.ts';
import { LibrarySettings } from './settings.ts';

export const PublicFacts = Type.Object({
  ...Type.Pick(LibrarySettings, [
    'libraryName',
    'timeZone',
    'language',
    'selfService',
    'unstaffed',
    'publicCatalogue',
    'publicUrl',
  ]).properties,
  needsSetup: Type.Boolean(),
  emailLinks: Type.Boolean({ description: 'Links to sign in or reset a password can be mailed' }),
  joinByEmail: Type.Boolean({ description: 'Addresses of some domain may join' }),
});

export const SETUP_ROUTES = defineRoutes({
  'GET /library': {
    access: 'anyone',
    summary: 'Get what a page needs to know before anyone signs in',
    responses: { 200: PublicFacts },
  },
  'POST /setup': {
    access: 'anyone',
    summary: 'Make the first admin and sign in, with the token of the set-up link',
    body: Type.Object({
      token: LinkToken,
      ...Type.Pick(MemberFields, ['name', 'card', 'email']).properties,
      password: NewPassword,
      settings: Type.Optional(Type.Partial(LibrarySettings)),
    }),
    responses: { 200: SignedIn },
    refusals: ['LINK_INVALID', 'CARD_TAKEN'],
  },
});
