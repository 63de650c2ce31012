import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { SESSION_COOKIE } from '../../src/auth/cookie.ts';
import { createSession } from '../../src/auth/credentials.ts';
import { launchBrowser } from '../support/browser.ts';

/** Resolves to loopback, but is no secure context: the plain HTTP of a school's network. */
const LAN_HOST = 'library.test';
const WAIT_MS = 20_000;

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

export async function signIn(context, address, { database, services }, member) {
  const value = await database.transaction((tx) =>
    createSession(tx, member.id, services.clock(), 'session'),
  );
  await context.addCookies([{ name: SESSION_COOKIE, value, url: new URL(address).origin }]);
}

/** Fails the test on an uncaught error, a breach of the page's policy or a request to another origin. */
function watch(context, origin) {
  const faults = [];
  context.on('weberror', (event) => faults.push(event.error().message));
  context.on(
    'console',
    (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()),
  );
  context.on(
    'request',
    (request) =>
      /^http/.test(request.url()) &&
      !request.url().startsWith(origin) &&
      faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
}

/**
 * Starts one Chromium for the enclosing suite. The function that it returns opens `/app` + `path` in
 * a fresh profile whose clock starts at the library's: `as` a member, `via` a proxy, in a `language`.
 */
export function withBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser([`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`]);
  });
  afterAll(() => browser?.close());

  return async function open(library, path, options = {}) {
    const { as, via = library, language, host = LAN_HOST, ...device } = options;
    const origin = via.url.replace('127.0.0.1', host);
    const localStorage = language ? [{ name: 'lendonce-language', value: `"${language}"` }] : [];
    const context = await browser.newContext({
      storageState: { cookies: [], origins: [{ origin, localStorage }] },
      baseURL: origin,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      viewport: { width: 1280, height: 800 },
      ...device,
    });
    context.setDefaultTimeout(WAIT_MS);
    watch(context, origin);
    await context.clock.setSystemTime(library.services.clock());
    if (as) await signIn(context, origin, library, as);
    const page = await context.newPage();
    await page.goto(`/app${path}`);
    return page;
  };
}

/** Waits until the text is visible in a page or a part of one. */
export const see = (scope, text) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** Taps a button, and gives a function that taps the same spot again, whatever is there by then. */
export async function tapAndAim(target) {
  await target.click({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  const tapThere = () => target.page().mouse.click(x + width / 2, y + height / 2);
  await tapThere();
  return tapThere;
}

/** Presses a button that asks first, and then the one of the same name in its dialog. */
export async function confirm(page, name) {
  await button(page, name).click();
  await button(page.getByRole('dialog'), name).click();
}

/** Waits until nothing on the page is still loading. */
export const idle = (page) =>
  page.waitForFunction(
    () =>
      !document.querySelector(
        '[role=progressbar]:not([aria-valuenow]), [aria-busy=true], [data-loading]',
      ),
  );

/** The same, once the page has a heading. */
export async function settled(page) {
  await page.locator('h1').first().waitFor({ state: 'attached' });
  await idle(page);
}

/** Axe's serious and critical findings, a line each. */
export async function accessibilityFaults(page) {
  await settled(page);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}
