import { useState } from 'react';
import { addressOf, get } from '../../api/calls.ts';
import classes from './cover.module.css';

const CLOTHS = [
  '#17594d',
  '#7d2f2a',
  '#274a72',
  '#7a5213',
  '#533a6b',
  '#3f5a2a',
  '#843a55',
  '#2f4f58',
  '#8a421d',
  '#3a3f6e',
];
const DESIGNS = 4;
/** Below this width a title would be too small to read, and its first letter stands for it. */
const MIN_LETTERED_WIDTH = 80;

/** FNV-1a, without its weak low bits. */
const hashOf = (text: string) =>
  [...text].reduce(
    (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x1000193),
    0x811c9dc5,
  ) >>> 8;

/** In cover widths: small enough for the longest word to fit a line, as far as that is legible. */
function letterSize(title: string) {
  const longest = Math.max(...title.split(/[\s-]/).map((word) => word.length));
  return `clamp(0.08em, ${1.15 / longest}em, 0.115em)`;
}

interface Props {
  title: string;
  author?: string | null | undefined;
  coverId?: number | null | undefined;
  width?: number;
}

/** The stored picture or else a binding drawn from the title, always the same for it. */
export function Cover({ title, author, coverId, width = 48 }: Props) {
  const [brokenId, setBrokenId] = useState<number>();
  if (coverId && coverId !== brokenId)
    return (
      <img
        src={addressOf(get(`/covers/${coverId}`))}
        alt=""
        loading="lazy"
        onError={() => setBrokenId(coverId)}
        className={classes.picture}
        style={{ fontSize: width }}
      />
    );
  const hash = hashOf(title);
  const isLettered = width >= MIN_LETTERED_WIDTH;
  const initial = /[\p{L}\p{N}]/u.exec(title.normalize().replace(/^(the|an?) /i, ''))?.[0];
  return (
    <div
      aria-hidden
      className={classes.cover}
      data-design={Math.floor(hash / CLOTHS.length) % DESIGNS}
      style={{ fontSize: width, backgroundColor: CLOTHS[hash % CLOTHS.length] }}
    >
      {isLettered ? (
        <span className={classes.title} data-text={title} style={{ fontSize: letterSize(title) }} />
      ) : (
        <span className={classes.initial} data-text={initial} />
      )}
      {isLettered && <span className={classes.author} data-text={author} />}
    </div>
  );
}
