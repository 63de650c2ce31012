import { useSyncExternalStore } from 'react';

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The secret of a one-time link. It comes after the #, which browsers keep to themselves. */
export const useLinkToken = () =>
  useSyncExternalStore(onHashChange, () =>
    new URLSearchParams(location.hash.slice(1)).get('token'),
  );
