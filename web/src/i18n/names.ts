/** `3-2` for grade 3, class 2, as schools write it; otherwise whichever of the two there is. */
export const classOf = ({ grade, group }: { grade: string | null; group: string | null }) =>
  [grade, group].filter(Boolean).join('-');

export const titleOf = ({ title, volume }: { title: string; volume?: string | null }) =>
  volume ? `${title} (${volume})` : title;

/** Those of the details that exist, on one line. */
export const dotted = (...details: (string | number | false | null | undefined)[]) =>
  details.filter(Boolean).join(' · ');
