export { className as classOf } from '../../../shared/class-name.ts';

export const titleOf = ({ title, volume }: { title: string; volume?: string | null }) =>
  volume ? `${title} (${volume})` : title;

/** Those of the details that exist, on one line. */
export const dotted = (...details: (string | number | false | null | undefined)[]) =>
  details.filter(Boolean).join(' · ');
