import type { MouseEvent } from 'react';

/** The second half of a double click, which may land after the first has been answered. */
export const isRepeatClick = (event: MouseEvent) => event.detail > 1;

/** A click handler that a double click runs once. */
export const once = (work: () => unknown) => (event: MouseEvent) => isRepeatClick(event) || work();
