import { type RefObject, useEffect, useState } from 'react';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface Draft {
  /** Only of the fields that were changed. */
  entries: { name: string; value: string; isChecked: boolean | undefined }[];
  /** The record as this person saw it while typing. */
  basis: Record<string, unknown> | undefined;
}

/** In memory only. The app reloads whenever the person changes, so nobody gets another's typing. */
const drafts = new Map<string, Draft>();

export const findDraft = (name: string | undefined) => (name ? drafts.get(name) : undefined);
export const dropDraft = (name: string) => drafts.delete(name);

const KEPT = ':is(input, textarea, select)[name]:not([type=password], [type=file], [type=hidden])';

const controlsOf = (form: HTMLFormElement) => [...form.querySelectorAll<Control>(KEPT)];

/** Undefined for a control that is not ticked but filled in. */
const checkedOf = (control: Control) =>
  'checked' in control && /checkbox|radio/.test(control.type) ? control.checked : undefined;

function isChanged(control: Control) {
  if (control instanceof HTMLSelectElement) {
    const first =
      [...control.options].find((option) => option.defaultSelected) ?? control.options[0];
    return control.value !== first?.value;
  }
  if ('checked' in control && control.checked !== control.defaultChecked) return true;
  return checkedOf(control) === undefined && control.value !== control.defaultValue;
}

/** Enters the values as a person would, so that whatever follows the fields hears of them. */
function fillIn(form: HTMLFormElement, { entries }: Draft) {
  for (const { name, value, isChecked } of entries) {
    const control = controlsOf(form).find(
      (one) => one.name === name && (isChecked === undefined || one.value === value),
    );
    if (!control) continue;
    if (isChecked === undefined) {
      // React ignores a change that was made through the element's own setter.
      Reflect.set(Object.getPrototypeOf(control), 'value', value, control);
      for (const type of ['input', 'change'])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    } else if (checkedOf(control) !== isChecked) control.click();
  }
}

/** Keeps what is typed in a form under `name`, and puts it back when that form is next shown. */
export function useDraft(
  form: RefObject<HTMLFormElement | null>,
  name: string | undefined,
  basis: Draft['basis'],
) {
  const [isRestored, setRestored] = useState(false);
  useEffect(() => {
    const draft = findDraft(name);
    if (draft && form.current) fillIn(form.current, draft);
    setRestored(draft !== undefined);
  }, [form, name]);

  return {
    isRestored,
    keep() {
      if (!name || !form.current) return;
      const entries = controlsOf(form.current)
        .filter(isChanged)
        .map((one) => ({ name: one.name, value: one.value, isChecked: checkedOf(one) }));
      if (entries.length > 0) drafts.set(name, { entries, basis });
      else dropDraft(name);
    },
    drop() {
      if (name) dropDraft(name);
      setRestored(false);
    },
  };
}
