import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { ROUTES } from '../../../shared/api/routes.ts';
import { seededRandom } from '../../../torture/random.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { withBrowser } from '../browsing.ts';
import { NOT_WALKED, STOPS } from './stops.ts';
import { aimAt, walkTo } from './walker.ts';

const SEED = Number(process.env.SEED ?? 1);
/** Most of a visit is spent waiting for the second tap. */
const inParallel = pLimit(4);

const pageList = ['pages', 'staff-pages'].map((name) => readFileSync(`web/src/shell/${name}.ts`));
/** Those with the navigation. The others come before signing in, or are the kiosk. */
const PAGES = [...`${pageList}`.matchAll(/(?<!bare)\(\s*'(\/[^']*)',\s*\(\) =>/g)].map(
  ([, path]) => path,
);

const routeOf = (request) =>
  Object.keys(ROUTES).find((name) => name === request) ??
  Object.keys(ROUTES).find((name) => RegExp(`^${name.replace(/:\w+/g, '[^/]+')}$`).test(request));

/** The same control gets the same numbers, in whichever order the visits end. */
const randomFor = (names) =>
  seededRandom(
    SEED,
    [...names.join()].reduce((sum, letter) => sum + letter.codePointAt(0), 0),
  );

const TROUBLES = {
  async 'a second tap'({ setNetwork, button, rest }, { pick, below }) {
    await setNetwork({ delayMs: pick([0, 0, 400, 1200]) });
    const hasStrayed = await (await aimAt(button))(0, 300 + below(1700));
    await rest();
    return hasStrayed;
  },

  async 'a lost reply'({ setNetwork, button, rest }, { chance, below }) {
    const tapAfter = await aimAt(button);
    await setNetwork({ losing: true, losingReads: chance(0.5) });
    await tapAfter(0, 300);
    await rest();
    await setNetwork({ losing: false, losingReads: false });
    await tapAfter(300 + below(1700));
    await rest();
    await button
      .page()
      .evaluate(() => [...document.querySelectorAll('[data-writes=retry]')].pop()?.click());
    await rest();
  },
};

describeInBrowser('every control that writes', () => {
  const open = withBrowser();
  const reached = new Set();

  /** Tries the last of these controls, and gives what it did and the controls that it led to. */
  const visit = (stop, names, trouble) =>
    inParallel(async () => {
      const walk = await walkTo(open, stop, names);
      const address = new URL(walk.page.url()).pathname;
      const hasStrayed = await trouble?.(walk, randomFor(names));
      const hasStayed = new URL(walk.page.url()).pathname === address;
      const next = hasStayed ? await walk.controls() : [];
      const broken = walk.effects.length > 0 ? await walk.library.faults() : [];
      await walk.leave();
      return { effects: walk.effects, broken, next, hasStrayed };
    });

  const press = ({ button, rest }) => button.click().then(rest);

  async function explore(stop, names, writes, seen) {
    const first = writes ? TROUBLES['a second tap'] : names.length > 0 ? press : undefined;
    const tapped = await visit(stop, names, first);
    // A second tap that opened or closed a dialog hides where the control itself leads.
    const { next } = tapped.hasStrayed ? await visit(stop, names, press) : tapped;
    const results = { 'a second tap': tapped };
    if (tapped.effects.length > 0)
      results['a lost reply'] = await visit(stop, names, TROUBLES['a lost reply']);
    for (const [trouble, { effects, broken }] of Object.entries(results)) {
      const what = `${names.join(' > ')}, with ${trouble}`;
      expect.soft(effects, what).toEqual(tapped.effects.slice(0, 1));
      expect.soft(broken, what).toEqual([]);
      for (const effect of effects) reached.add(routeOf(effect));
    }

    // Dialogs have buttons of one name, so each is known by the control that opened it.
    const opener = names.findLast((name) => !name.endsWith('(dialog)'));
    const idOf = ({ name }) => (name.endsWith('(dialog)') ? `${opener} ${name}` : name);
    const fresh = next.filter((control) => !seen.has(idOf(control)));
    for (const control of fresh) seen.add(idOf(control));
    await Promise.all(fresh.map((own) => explore(stop, [...names, own.name], own.writes, seen)));
  }

  test.for(PAGES)(
    'on %s has one effect, with a second tap and with its reply lost',
    { timeout: 600_000 },
    async (path) => {
      expect(STOPS[path] ?? !path.includes(':'), 'The page needs an address').toBeTruthy();
      const seen = new Set();
      for (const stop of STOPS[path] ?? [{ at: () => path }]) await explore(stop, [], false, seen);
    },
  );

  test('was walked, or is said not to be', () => {
    const writes = Object.keys(ROUTES).filter((name) => !name.startsWith('GET '));
    const hasTwin = (name) => name.replace('PUT', 'PATCH') in ROUTES && name.startsWith('PUT');
    const missed = writes.filter((name) => !reached.has(name) && !hasTwin(name));
    const excused = Object.values(NOT_WALKED).flat();
    expect(missed.filter((name) => !excused.includes(name))).toEqual([]);
    expect(excused.filter((name) => !writes.includes(name))).toEqual([]);
  });
});
