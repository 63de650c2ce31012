export interface SchoolClass {
  grade: string | null;
  group: string | null;
}

/** Someone in a class or, once retired, last in it. */
export type Placed = SchoolClass & { retiredAt?: string | null };

/** `3-2` for grade 3, class 2, as schools write it; otherwise whichever of the two there is. */
export const className = ({ grade, group }: SchoolClass) =>
  [grade, group].filter(Boolean).join('-');
