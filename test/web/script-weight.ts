import type { Page } from 'playwright-core';

/** The scripts that a page has fetched so far, with their size on the wire. */
export const fetchedScripts = (page: Page) =>
  page.evaluate(
    () =>
      new Promise<{ url: string; bytes: number }[]>((resolve) => {
        const observer = new PerformanceObserver((list) => {
          const files = list.getEntries() as PerformanceResourceTiming[];
          const scripts = files.filter(({ name }) => name.endsWith('.js'));
          resolve(scripts.map((file) => ({ url: file.name, bytes: file.encodedBodySize })));
        });
        observer.observe({ type: 'resource', buffered: true });
      }),
  );

export const scriptBytes = async (page: Page) =>
  (await fetchedScripts(page)).reduce((sum, { bytes }) => sum + bytes, 0);
