import type { Icon } from '@tabler/icons-react';
import { useId } from 'react';
import classes from './choice-cards.module.css';

interface Props<Value> {
  label: string;
  choices: { value: Value; icon: Icon; title: string; hint: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons with room to say what each one means. */
export function ChoiceCards<Value extends string>({
  label,
  choices,
  value,
  onChange,
}: Props<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={classes.cards}>
      {choices.map(({ icon: Emblem, ...choice }) => (
        <label key={choice.value} className={classes.card}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          <Emblem size={26} stroke={1.6} aria-hidden />
          <span>
            <strong>{choice.title}</strong>
            <span>{choice.hint}</span>
          </span>
        </label>
      ))}
    </div>
  );
}
