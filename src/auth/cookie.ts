import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { SESSION_SECONDS } from './credentials.ts';
import { digest, newSecret } from './secret-tokens.ts';

export const SESSION_COOKIE = 'lendonce_session';

export const readCookie = ({ headers }: Pick<FastifyRequest, 'headers'>) =>
  (headers.cookie && parse(headers.cookie)[SESSION_COOKIE]) || undefined;

/** An empty value removes the cookie. */
export function setCookie(reply: FastifyReply, value: string): void {
  const cookie = serialize(SESSION_COOKIE, value, {
    path: '/',
    httpOnly: true,
    sameSite: 'lax',
    // Browsers drop a Secure cookie on the plain HTTP that a school's network has.
    secure: reply.request.protocol === 'https',
    maxAge: value ? SESSION_SECONDS : 0,
  });
  reply.header('set-cookie', cookie);
}

/** Derived from the cookie, so every server knows it and a visitor needs no row. */
export const csrfTokenOf = (cookie: string) => digest(`csrf ${cookie}`);

/** The caller's CSRF token. A visitor with no cookie gets one for it to belong to. */
export function issueCsrfToken(reply: FastifyReply): string {
  const present = readCookie(reply.request);
  const cookie = present ?? newSecret();
  if (!present) setCookie(reply, cookie);
  return csrfTokenOf(cookie);
}
