import { type Level, readLevel } from './class-level.ts';
import type { SchoolClass } from './class-name.ts';

export type Proposal = SchoolClass | 'leave' | 'unclear';

/** The earliest year with which each stage can end. */
const LAST_YEARS = [6, 3];

const compare = (a: Level, b: Level) => a.stage - b.stage || a.year - b.year;

/** Without a grade, the group names the year. */
const levelOf = ({ grade, group }: SchoolClass) => readLevel(grade ?? group);

/** `3/4` may hold two years. */
const isMixed = ({ section }: Level) => /^\s*[/&+,]\s*\d/.test(section);

/** The name of the year after `level`, as the school with these levels writes it. */
function nameAfter(level: Level, levels: Level[]): string | undefined {
  const { stage, year } = level;
  const later = levels.find((other) => compare(other, level) > 0);
  if (later && later.stage > stage) {
    const isLast = year >= (LAST_YEARS[stage] ?? 0) && later.stage === stage + 1;
    return isLast ? later.spell?.(1) : undefined;
  }
  if (level.spell) return level.spell(year + 1);
  if (year === 0) return levels.find((other) => other.spell)?.spell?.(1);
  return later?.year === 0 ? later.name : level.next;
}

/** Proposes where each of a school's classes goes. Only its highest year leaves. */
export function nextClasses(classes: SchoolClass[]): (from: SchoolClass) => Proposal {
  const levels = classes.flatMap((each) => levelOf(each) ?? []).sort(compare);
  const [lowest, highest] = [levels[0], levels.at(-1)];
  return (from) => {
    const level = levelOf(from);
    // A single year may be the first of a new school as well as the last.
    if (!level || !lowest || !highest || compare(lowest, highest) === 0) return 'unclear';
    if (isMixed(level)) return 'unclear';
    if (compare(level, highest) === 0) return level.year > 0 ? 'leave' : 'unclear';
    const name = nameAfter(level, levels);
    if (name === undefined) return 'unclear';
    if (from.grade === null) return { grade: null, group: name + level.section };
    return { grade: name + level.section, group: groupAfter(from.group, level, name) };
  };
}

/** Class `3A` of grade 3 repeats the year. Class `3` of grade 3 is only the third class. */
function groupAfter(group: string | null, grade: Level, nextGrade: string) {
  const level = readLevel(group);
  if (!level?.section || level.year !== grade.year) return group;
  const next = readLevel(nextGrade);
  const isNumbered = next?.spell && next.stage === grade.stage;
  return ((isNumbered && level.spell?.(next.year)) || nextGrade) + level.section;
}
