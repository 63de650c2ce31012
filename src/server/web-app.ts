import { readFile } from 'node:fs/promises';
import staticFiles from '@fastify/static';
import { issueCsrfToken } from '../auth/cookie.ts';
import { newSecret } from '../auth/secret-tokens.ts';
import type { Api } from '../http/api.ts';
import { builtFile } from '../installation/files.ts';

/** The nonce admits the style sheets that the components write, and no script. */
const pagePolicy = (styleNonce: string) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${styleNonce}'`,
    "img-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Serves the built web app. Its page needs no database, so it loads while that is away. */
export async function webApp({ app }: Api) {
  await app.register(staticFiles, {
    root: builtFile('web/assets'),
    prefix: '/app/assets/',
    preCompressed: true,
    immutable: true,
    maxAge: '1y',
  });
  for (const url of ['/', '/app']) app.get(url, (_request, reply) => reply.redirect('/app/'));

  app.get('/app/service-worker.js', (_request, reply) =>
    reply
      .header('content-security-policy', "default-src 'none'; connect-src 'self'")
      .sendFile('service-worker.js', builtFile('web'), { cacheControl: false }),
  );

  let page: string | undefined;
  app.get('/app/*', async (_request, reply) => {
    page ??= await readFile(builtFile('web/index.html'), 'utf8');
    const nonce = newSecret();
    const html = page
      .replace('__CSRF_TOKEN__', issueCsrfToken(reply))
      .replace('__STYLE_NONCE__', nonce);
    return reply.header('content-security-policy', pagePolicy(nonce)).type('text/html').send(html);
  });
}
