import { Type } from '@sinclair/typebox';
import { Problem } from '../http/problem.ts';
import { type LibrarySettings, originOf } from '../settings/library.ts';

export const Address = Type.Optional(
  Type.String({ maxLength: 200, description: 'Where readers reach this server; else `publicUrl`' }),
);

/** On a reader's phone, these would lead to the phone itself. */
const OWN_DEVICE = /^((.*\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|\[::ffff:7f.*\])$/;

/** The web app's address, fit to print. The request's own `Host` is never trusted to be that. */
export function appAddress({ publicUrl }: LibrarySettings, given: string | undefined): string {
  const address = given?.trim() || publicUrl;
  if (!address) {
    const detail = 'Set the public address in the settings, or give the address to print.';
    throw new Problem('PUBLIC_URL_NEEDED', { detail });
  }
  const url = new URL(originOf('address', address));
  if (OWN_DEVICE.test(url.hostname)) {
    const detail = `${url.origin} works only on this computer. Give an address that phones can reach.`;
    throw new Problem('PUBLIC_URL_NEEDED', { detail });
  }
  return `${url.origin}/app/`;
}
