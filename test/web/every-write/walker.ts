import { expect } from 'vitest';
import { idle, PHONE, settled } from '../browsing.ts';
import { startFurnishedLibrary } from './furnished.ts';
import { TYPED } from './stops.ts';

const CONTROLS = ':is([data-writes], [aria-haspopup=dialog]):enabled, a[href*="view="]';

/** Runs in the page. It notes what the server did, and loses or delays what `network` says. */
function interceptFetch() {
  const network = { open: 0, losing: false, losingReads: false, delayMs: 0 };
  const send = window.fetch;
  async function relay(url, init) {
    const { pathname } = new URL(url);
    const isRead =
      init.method === 'GET' || /\/(check|cancel|preview|readings|test|\d+\/lookup)$/.test(pathname);
    if (isRead && network.losingReads && pathname !== '/csrf') throw new TypeError('Lost');
    const response = await send(url, init);
    await response.clone().arrayBuffer();
    if (isRead) return response;
    if (response.ok && !response.headers.has('idempotent-replayed'))
      await window.noteEffect(`${init.method} ${pathname}`);
    await new Promise((resolve) => setTimeout(resolve, network.delayMs));
    if (network.losing) throw new TypeError('Lost');
    return response;
  }
  window.network = network;
  window.fetch = (url, init) => {
    network.open++;
    return relay(url, init).finally(() => network.open--);
  };
}

/** The controls of the topmost dialog, or else of the page. Those of a list's rows count once. */
async function controlsOf(page) {
  const dialog = page.locator('dialog[open]').last();
  const scope = (await dialog.count()) > 0 ? dialog : page.locator('main');
  const all = scope.locator(CONTROLS).filter({ visible: true });
  const found = await all.evaluateAll((buttons) =>
    buttons.map((button) => {
      const place = button.closest('dialog, section');
      const heading = place?.tagName === 'DIALOG' ? 'dialog' : (place?.ariaLabel ?? 'page');
      const name = `${button.ariaLabel ?? button.textContent} (${heading})`;
      return { name, writes: 'writes' in button.dataset };
    }),
  );
  const named = found.map((control, index) => ({ ...control, button: all.nth(index) }));
  return named.filter(({ name }, index) => found.findIndex((c) => c.name === name) === index);
}

async function fillForm(button) {
  const form = button.locator('xpath=self::*[@type="submit"]/ancestor::form[1]');
  const fields = form.locator('input[name]:read-write, textarea[name]').filter({ visible: true });
  const facts = await fields.evaluateAll((all) =>
    all.map(({ name, value, required, type }) => ({ name, value, required, type })),
  );
  for (const [index, { name, value, required, type }] of facts.entries()) {
    const text = TYPED[name] ?? (required && (type === 'number' ? '2' : 'Typed'));
    if (text && !value) await fields.nth(index).fill(text);
  }
}

/** Opens a stop in a library of its own, and presses all but the last of these controls. */
export async function walkTo(open, stop, names) {
  const library = await startFurnishedLibrary();
  const who = stop.as ? { as: library[stop.as], ...PHONE } : { as: library.admin };
  const page = await open(library, await stop.at(library), who);
  const effects = [];
  await page.exposeFunction('noteEffect', (effect) => effects.push(effect));
  await page.evaluate(interceptFetch);
  const setNetwork = (state) =>
    page.evaluate((own) => Object.assign(window.network ?? {}, own), state);
  async function rest() {
    // An answer may lead to the next request, so one quiet moment is not enough.
    for (const _round of [1, 2]) {
      await page.waitForFunction(() => !window.network?.open);
      await idle(page);
    }
  }
  await settled(page);
  await stop.prepare?.(page);
  const ticks = page.locator('main td input[type=checkbox]');
  for (const tick of (await ticks.all()).slice(0, 2)) await tick.check();

  let button;
  for (const name of names) {
    if (button) await button.click().then(rest);
    const find = async () => (await controlsOf(page)).find((control) => control.name === name);
    await expect.poll(find, { message: names.join(' > ') }).toBeDefined();
    ({ button } = await find());
    await fillForm(button);
  }
  effects.length = 0;
  const leave = () => page.context().close().then(library.close);
  return {
    library,
    page,
    effects,
    setNetwork,
    button,
    rest,
    leave,
    controls: () => controlsOf(page),
  };
}

/**
 * Gives a function that taps the spot where this button now is, after each of some delays. The page
 * keeps the time, since a busy test runner would be late. It tells whether a tap hit a button that
 * is not marked as writing.
 */
export async function aimAt(button) {
  const page = button.page();
  await button.click({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  const spot = { clientX: x + width / 2, clientY: y + height / 2 };
  const tapThere = ({ spot, gapsMs }) => {
    function click() {
      const hit = document.elementFromPoint(spot.clientX, spot.clientY).closest('button:enabled');
      const options = { ...spot, detail: 1, bubbles: true, cancelable: true };
      hit?.dispatchEvent(new MouseEvent('click', options));
      return hit !== null && !('writes' in hit.dataset);
    }
    const after = (ms) => new Promise((resolve) => setTimeout(() => resolve(click()), ms));
    return Promise.all(gapsMs.map(after)).then((strays) => strays.includes(true));
  };
  return (...gapsMs) =>
    page.evaluate(tapThere, { spot, gapsMs }).catch((error) => {
      // The write has loaded the app afresh, as signing out does.
      if (!/context was destroyed/.test(error.message)) throw error;
    });
}
