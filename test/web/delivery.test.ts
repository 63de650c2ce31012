import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { startLibrary } from '../support/library.ts';
import { settled, withBrowser } from './browsing.ts';
import { scriptBytes } from './script-weight.ts';

const SCRIPT_BUDGET_BYTES = 200_000;

test('the page allows only its own files, and styles with a nonce that is new each time', async () => {
  const visitor = (await startLibrary('sqlite')).visitor();
  const [first, second] = [await visitor.get('/app/desk'), await visitor.get('/app/desk')];
  const policy = first.headers['content-security-policy'];
  const [, nonce] = /name="style-nonce" content="([^"]+)"/.exec(first.text);
  expect(policy).toContain(
    `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}';`,
  );
  expect(policy).not.toMatch(/unsafe|https?:|\*/);
  expect(second.text).not.toContain(nonce);
});

test.for(['gzip', 'br', 'identity'])(
  'a script is served as %s where that is asked for',
  async (encoding) => {
    const visitor = (await startLibrary('sqlite')).visitor();
    const [script] = /\/app\/assets\/[^"]+\.js/.exec((await visitor.get('/app/')).text);
    const { headers, text } = await visitor.get(script, {
      headers: { 'accept-encoding': encoding },
    });
    expect(headers['content-encoding'] ?? 'identity').toBe(encoding);
    expect(headers['cache-control']).toContain('immutable');
    expect(text).toContain('lendonce-language');
  },
);

describeInBrowser('the weight of a first visit', () => {
  const open = withBrowser();

  test.for([
    ['/desk', 'en'],
    ['/desk', 'ko'],
    ['/catalogue', 'en'],
    ['/catalogue', 'ko'],
  ])('%s in %s opens with at most 200 KB of gzipped script', async ([path, language]) => {
    const library = await startLibrary('sqlite');
    const page = await open(library, path, { as: library.admin, language });
    await settled(page);
    const bytes = await scriptBytes(page);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThanOrEqual(SCRIPT_BUDGET_BYTES);
  });
});
