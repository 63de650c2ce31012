import { Loader } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { useState } from 'react';
import classes from './file-drop.module.css';

interface Props {
  label: string;
  hint: string;
  accept?: string;
  isBusy: boolean;
  onFile: (file: File) => void;
}

/** The browser's own file field, stretched over the whole area: it takes a click, a key or a drop. */
export function FileDrop({ label, hint, accept, isBusy, onFile }: Props) {
  const [isHovered, setHovered] = useState(false);
  return (
    <label className={classes.drop} data-hovered={isHovered || undefined} aria-busy={isBusy}>
      {isBusy ? <Loader size={34} /> : <IconUpload size={34} stroke={1.5} aria-hidden />}
      <strong>{label}</strong>
      <span>{hint}</span>
      <input
        type="file"
        accept={accept}
        onDragEnter={() => setHovered(true)}
        onDragLeave={() => setHovered(false)}
        onDrop={() => setHovered(false)}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file);
          // Or the same file, mended and chosen again, would not count as a change.
          target.value = '';
        }}
      />
    </label>
  );
}
