import type { NewYear, Roll } from '../../../../../shared/api/school-years.ts';
import { className, type SchoolClass } from '../../../../../shared/class-name.ts';
import { groupBy } from '../../../../../shared/group-by.ts';
import { nextClasses, type Proposal } from '../../../../../shared/next-class.ts';

export type Person = Roll['members'][number];

/** What becomes of a class. The grade and group count only for a move. */
export interface Fate {
  action: 'move' | 'leave' | 'stay';
  grade: string;
  group: string;
}

/** The librarian's corrections of the guesses. */
export interface Choices {
  pupils: Record<number, boolean>;
  fates: Record<string, Fate>;
  keepNumbers: boolean;
}

export const NO_CHOICES: Choices = { pupils: {}, fates: {}, keepNumbers: false };

export interface PlannedClass extends SchoolClass {
  id: string;
  pupils: Person[];
  fate: Fate;
  /** Nothing could be proposed, and nothing has been chosen. */
  isUnclear: boolean;
}

export const isPupil = (person: Person, { pupils }: Choices) =>
  !person.isStaff && (pupils[person.id] ?? person.isPupil);

function fateOf(from: SchoolClass, proposal: Proposal): Fate {
  const { grade, group } = typeof proposal === 'string' ? from : proposal;
  const place = { grade: grade ?? '', group: group ?? '' };
  if (proposal === 'unclear') return { action: 'stay', ...place };
  return { action: proposal === 'leave' ? 'leave' : 'move', ...place };
}

export function planClasses(roll: Person[], choices: Choices): PlannedClass[] {
  const pupils = roll.filter((person) => isPupil(person, choices));
  const byClass = groupBy(pupils, ({ grade, group }) => JSON.stringify([grade, group]));
  const classes = Array.from(byClass, ([id, all]) => {
    return { id, grade: all[0]?.grade ?? null, group: all[0]?.group ?? null, pupils: all };
  });
  const propose = nextClasses(classes);
  return classes.map((from) => {
    const [proposal, chosen] = [propose(from), choices.fates[from.id]];
    const isUnclear = proposal === 'unclear' && !chosen;
    return { ...from, fate: chosen ?? fateOf(from, proposal), isUnclear };
  });
}

export const targetOf = ({ fate }: PlannedClass): SchoolClass => ({
  grade: fate.grade.trim() || null,
  group: fate.group.trim() || null,
});

/** A move to the class that it already is counts as staying. */
export function actionOf(planned: PlannedClass): Fate['action'] {
  const { grade, group } = targetOf(planned);
  const isSame = grade === planned.grade && group === planned.group;
  return planned.fate.action === 'move' && isSame ? 'stay' : planned.fate.action;
}

export const withAction = (classes: PlannedClass[], action: Fate['action']) =>
  classes.filter((planned) => actionOf(planned) === action);

export const pupilsOf = (classes: PlannedClass[]) => classes.flatMap(({ pupils }) => pupils);

/** The classes of next year that would hold the pupils of several of this year's. */
export function mergedClasses(classes: PlannedClass[]): string[] {
  const next = [...withAction(classes, 'move').map(targetOf), ...withAction(classes, 'stay')];
  return [...groupBy(next, className)].flatMap(([name, all]) => (all.length > 1 ? name : []));
}

const idsOf = (people: Person[]) => people.map(({ id }) => id);

export const changesOf = (classes: PlannedClass[]): Pick<NewYear, 'moves' | 'leavers'> => ({
  moves: withAction(classes, 'move').map((each) => ({
    ids: idsOf(each.pupils),
    ...targetOf(each),
  })),
  leavers: idsOf(pupilsOf(withAction(classes, 'leave'))),
});
