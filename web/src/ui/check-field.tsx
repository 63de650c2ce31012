import { Checkbox, type CheckboxProps } from '@mantine/core';
import { use } from 'react';
import { EditContext } from './fields.tsx';

/** A yes or no of the record that an `EditForm` edits. */
export function CheckField(props: CheckboxProps & { name: string }) {
  return <Checkbox defaultChecked={use(EditContext).shown[props.name] === true} {...props} />;
}
