/** `3-2` for grade 3, class 2, as schools write it; otherwise whichever of the two there is. */
export const className = ({ grade, group }: { grade: string | null; group: string | null }) =>
  [grade, group].filter(Boolean).join('-');
