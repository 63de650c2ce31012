// A second tap is aimed at what the first one hit, but by then the screen may have changed. So any
// button that writes is disabled for a moment while it lies under the last tap.
import { unsettled } from '../api/unsettled.ts';
import { isWriting } from '../api/writes.ts';

/** People tap again for up to two seconds when they think that a write did not take. */
const AFTER_WRITE_MS = 2500;
/** Long enough for a double click on a button that opens a dialog. */
const AFTER_OTHER_MS = 700;
/** Time to notice that a slow answer has changed the screen. */
const AFTER_ANSWER_MS = 1000;
/** How far apart two taps of a finger land. */
const REACH_PX = 20;

const GUARDED = '[data-writes=first]';

type Area = Pick<DOMRect, 'left' | 'right' | 'top' | 'bottom'>;

interface Tap {
  button: Element;
  /** The part of the button near the tap. A key press has none. */
  area: Area | undefined;
  /** The buttons that stood on the screen at the time. */
  known: Set<Element>;
  at: number;
  guardUntil: number;
}

let last: Tap | undefined;

const overlap = (a: Area, b: Area) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function areaOf(button: Element, { clientX: x, clientY: y }: MouseEvent): Area {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return {
    left: Math.max(left, x - REACH_PX),
    right: Math.min(right, x + REACH_PX),
    top: Math.max(top, y - REACH_PX),
    bottom: Math.min(bottom, y + REACH_PX),
  };
}

const liesUnder = ({ button, area }: Tap, other: Element) =>
  other === button || (area !== undefined && overlap(area, other.getBoundingClientRect()));

/** Without an answer, the person may come back to that spot at any time to try again. */
const awaitsAnswer = ({ at }: Tap) =>
  isWriting() || unsettled.get().some(({ since, state }) => since >= at && state !== 'notDone');

let disabled: Element[] = [];
let frame = 0;

/** On every frame, since a button can slide under the tap without being drawn anew. */
function watch() {
  cancelAnimationFrame(frame);
  if (last?.button.matches('[data-writes]') && awaitsAnswer(last))
    last.guardUntil = Math.max(last.guardUntil, performance.now() + AFTER_ANSWER_MS);
  if (last && performance.now() > last.guardUntil) last = undefined;
  const tap = last;
  const under = [...document.querySelectorAll(GUARDED)].filter(
    (button) => tap && liesUnder(tap, button),
  );
  for (const button of disabled) if (!under.includes(button)) button.ariaDisabled = null;
  for (const button of under) button.ariaDisabled = 'true';
  disabled = under;
  if (tap) frame = requestAnimationFrame(watch);
}

function endGuard() {
  last = undefined;
  watch();
}

function isSecondTap(button: Element, { detail }: MouseEvent) {
  if (!last || !button.matches(GUARDED)) return false;
  // The browser allows a double tap more reach, but also counts one on the neighbouring button.
  return liesUnder(last, button) || (detail > 1 && !last.known.has(button));
}

function noteClick(event: MouseEvent) {
  const button = (event.target as Element).closest('button, a');
  if (!button) return;
  watch();
  if (isSecondTap(button, event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = {
    button,
    area: event.detail > 0 ? areaOf(button, event) : undefined,
    known: new Set(document.querySelectorAll('button')),
    at: Date.now(),
    guardUntil:
      performance.now() + (button.matches('[data-writes]') ? AFTER_WRITE_MS : AFTER_OTHER_MS),
  };
  frame = requestAnimationFrame(watch);
}

document.addEventListener('click', noteClick, { capture: true });
// Whoever types, chooses or scrolls has moved on. A finger that scrolls cancels its pointer.
for (const type of ['input', 'wheel', 'pointercancel'])
  addEventListener(type, () => last && endGuard(), { capture: true, passive: true });

/** Props for a button that writes. A retry is never held up, since it cannot have a second effect. */
export const writes = (onClick?: () => unknown, isRetry = false) => ({
  'data-writes': isRetry ? 'retry' : 'first',
  onClick,
});
