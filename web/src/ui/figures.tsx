import { useFormat } from '../i18n/format.ts';
import classes from './figures.module.css';
import type { Tone } from './tag.tsx';

export interface Figure {
  label: string;
  value: number;
  /** Colours the figure, unless it is zero. */
  tone?: Tone;
}

/** A row of large numbers. One that does not apply is given as `false`. */
export function Figures({ figures }: { figures: (Figure | false)[] }) {
  const { number } = useFormat();
  return (
    <dl className={classes.figures}>
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure.label} data-tone={(figure.value && figure.tone) || 'plain'}>
              <dt>{figure.label}</dt>
              <dd>{number(figure.value)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
