import { useLocationProperty } from 'wouter/use-browser-location';

/** The secret of a one-time link. It comes after the #, which browsers keep to themselves. */
export const useLinkToken = () =>
  new URLSearchParams(useLocationProperty(() => location.hash).slice(1)).get('token');
