import type { LibrarySettings } from '../../shared/api/settings.ts';
import { problem } from '../errors/problem.ts';
import { originOf } from '../settings/library.ts';

/** On a reader's phone, these would lead to the phone itself. */
const OWN_DEVICE = /^((.*\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|\[::ffff:7f.*\])$/;

/** The web app's address, fit to print. The request's own `Host` is never trusted to be that. */
export function appAddress({ publicUrl }: LibrarySettings, given: string | undefined): string {
  const address = given?.trim() || publicUrl;
  if (!address) throw problem('PUBLIC_URL_NEEDED', 'missing');
  const url = new URL(originOf('address', address));
  if (OWN_DEVICE.test(url.hostname)) {
    throw problem('PUBLIC_URL_NEEDED', 'local', { address: url.origin });
  }
  return `${url.origin}/app/`;
}
