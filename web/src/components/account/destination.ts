import { restartAt } from '../../api/session.ts';

const STORAGE_KEY = 'lendonce-destination';
const KEPT_MS = 30 * 60 * 1000;

/** The sign-in page, told to come back to the present one. */
export const signInPath = () =>
  `/sign-in?${new URLSearchParams({ next: location.pathname.replace('/app', '') + location.search })}`;

/** Stored, because a link from an e-mail opens in another tab and should still lead to the book. */
export function rememberDestination(path: string) {
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ path, until: Date.now() + KEPT_MS }));
}

/** Goes on, after signing in, to the page that asked for it. */
export function enter() {
  const { path, until } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
  localStorage.removeItem(STORAGE_KEY);
  return restartAt(until > Date.now() && path.startsWith('/') ? path : '/');
}
