import { useEffect } from 'react';

const ERASURE_POLL_MS = 15 * 1000;

/** For a page that shows the names in this browser's scans. */
export function useErasures() {
  useEffect(() => {
    // While the server is away, the next turn asks again.
    const look = () =>
      import('./station/erased.ts').then(({ forgetErased }) => forgetErased()).catch(() => {});
    look();
    const timer = setInterval(look, ERASURE_POLL_MS);
    return () => clearInterval(timer);
  }, []);
}
