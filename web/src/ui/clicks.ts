import type { MouseEvent as ReactMouseEvent } from 'react';

/** Where the last click landed, and the buttons that existed then. Typing forgets it. */
let last: { x: number; y: number; buttons: Set<Element>; button: Element | null } | undefined;
const repeats = new WeakSet<Event>();

/** Whether this is the button that was last clicked, or one that has taken its place since. */
function standsForLast(button: Element) {
  if (!last) return false;
  const { x, y, buttons } = last;
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const coversLastClick = left <= x && x <= right && top <= y && y <= bottom;
  return button === last.button || !buttons.has(button) || coversLastClick;
}

// `detail` counts quick clicks near one spot, whatever they land on, so it is not enough alone.
function noteClick(event: MouseEvent) {
  const button = (event.target as Element).closest('button');
  if (event.detail > 1 && button && standsForLast(button)) repeats.add(event);
  const buttons = new Set(document.querySelectorAll('button'));
  last = { x: event.clientX, y: event.clientY, buttons, button };
}

addEventListener('click', noteClick, { capture: true });
addEventListener('beforeinput', () => {
  last = undefined;
});

/** The second half of a double click, which may land after the first has been answered. */
export const isRepeatClick = (event: ReactMouseEvent) => repeats.has(event.nativeEvent);

/** A click handler that a double click runs once. */
export const once = (work: () => unknown) => (event: ReactMouseEvent) =>
  isRepeatClick(event) || work();
