import { useEffect, useRef, useState } from 'react';
import { isUnsettled } from '../api/writes.ts';
import { explain } from '../i18n/errors.ts';
import { Notice } from './notice.tsx';
import type { Tone } from './tag.tsx';
import classes from './ui.module.css';

interface Toast {
  id: number;
  text: string;
  tone: Tone;
}

const SHOWN_MS = 4000;
const BAD_NEWS_SHOWN_MS = 9000;
const MAX_SHOWN = 3;

let show = (_toast: Toast) => {};
let count = 0;

/** Says briefly what has just happened. */
export const toast = (text: string, tone: Tone = 'good') => show({ id: count++, text, tone });

/** A lost answer has a notice of its own, which stays. */
export const toastFailure = (error: unknown) => isUnsettled(error) || toast(explain(error), 'bad');

/** Opened anew, a popover lies above a dialog that is open too. */
export function raise(layer: HTMLElement | null) {
  layer?.togglePopover?.(false);
  layer?.togglePopover?.(true);
}

export function Toasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    show = (added) => {
      raise(layer.current);
      setToasts((shown) => [...shown, added].slice(-MAX_SHOWN));
      const hide = () => setToasts((shown) => shown.filter((other) => other !== added));
      setTimeout(hide, added.tone === 'good' ? SHOWN_MS : BAD_NEWS_SHOWN_MS);
    };
  }, []);
  return (
    <div className="screen-only">
      <div ref={layer} popover="manual" className={classes.toasts} aria-live="polite">
        {toasts.map(({ id, text, tone }) => (
          <Notice key={id} tone={tone}>
            {text}
          </Notice>
        ))}
      </div>
    </div>
  );
}
