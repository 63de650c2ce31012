import { isStaff, type Role } from '../../../shared/api/access.ts';
import { className, type SchoolClass } from '../../../shared/class-name.ts';
import { groupBy } from '../../../shared/group-by.ts';

interface Person extends SchoolClass {
  name: string;
  role: Role;
  category: string | null;
  number: number | null;
}

const ADULT_CATEGORY =
  /teach|staff|faculty|tutor|assistant|\baides?\b|librarian|principal|parent|adult|volunteer|교사|직원|교원|선생|담임|강사|사서|교장|교감|부모|성인/i;
const PUPIL_CATEGORY = /pupil|student|child|learner|학생|아동|어린이|원아/i;
const ADULT_NAME = /^(Mr|Mrs|Ms|Miss|Mx|Dr)\.?\s|선생님/;

/** A class has fewer adults than this, and more pupils. */
const FEWEST_PUPILS = 4;

export const looksLikeTeacher = (person: Pick<Person, 'name' | 'category'>) =>
  ADULT_CATEGORY.test(person.category ?? '') || ADULT_NAME.test(person.name);

/** A category whose name says nothing is of pupils if it fills classes, or is the commonest. */
function pupilCategories(people: Person[]) {
  const categories = [...groupBy(people, ({ category }) => category)];
  const most = Math.max(...categories.map(([, members]) => members.length));
  const ofPupils = categories.filter(([category, members]) => {
    const perClass = members.length / new Set(members.map(className)).size;
    return (
      PUPIL_CATEGORY.test(category ?? '') || perClass >= FEWEST_PUPILS || members.length === most
    );
  });
  return new Set(ofPupils.map(([category]) => category));
}

/** In a class where everyone else has a number, whoever has none may be its teacher. */
const aloneWithoutNumber = (people: Person[]) =>
  [...groupBy(people, className).values()].flatMap((classmates) => {
    const without = classmates.filter(({ number }) => number === null);
    return without.length === 1 && classmates.length > FEWEST_PUPILS ? without : [];
  });

/** Who is probably a pupil. In doubt someone is not, since they are then left as they are. */
export function guessPupils<Member extends Person>(roll: Member[]): Set<Person> {
  const candidates = roll.filter((member) => !isStaff(member) && !looksLikeTeacher(member));
  const categories = pupilCategories(candidates);
  const likely = candidates.filter(({ category }) => categories.has(category));
  const pupils = new Set<Person>(likely);
  const areTeachersMarked = roll.some((member) => !isStaff(member) && !pupils.has(member));
  if (areTeachersMarked) return pupils;
  for (const member of aloneWithoutNumber(likely)) {
    if (!PUPIL_CATEGORY.test(member.category ?? '')) pupils.delete(member);
  }
  return pupils;
}
