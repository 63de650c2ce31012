import type { Member } from '../../../shared/api/members.ts';
import { editOf } from '../state/changes.ts';
import { type Details, isAt, type Person, plainLabel } from './person.ts';

export type Named = Person & { details: Details };
/** Null for a newcomer. A person who is not in it must be asked about. */
type Matches = Map<Named, Member | null>;

const gradeOf = (text: string | null | undefined) => Number.parseInt(plainLabel(text), 10);

/** NaN where either grade is no number. */
const gradesUp = (member: Member, { details }: Named) =>
  gradeOf(details.grade) - gradeOf(member.grade);

/** A year on, a pupil is in the same grade or the next. */
const couldBe = (member: Member, person: Named) =>
  [0, 1, Number.NaN].includes(gradesUp(member, person));

/** Gives everyone a member of their own, or nobody any. */
function assignAll(
  people: Named[],
  members: Member[],
  pick: (person: Named, free: Member[]) => Member | undefined,
) {
  const matches: Matches = new Map();
  let free = members;
  for (const person of people) {
    const member = pick(person, free);
    if (!member) return undefined;
    matches.set(person, member);
    free = free.filter((other) => other !== member);
  }
  return { matches, free };
}

const theOnly = <T>(found: T[]) => (found.length === 1 ? found[0] : undefined);

function whereListed({ details }: Named, free: Member[]) {
  const there = free.filter((member) => isAt(member, details));
  return theOnly(there) ?? there.find((member) => !editOf(member, details));
}

const whereLastYear = ({ previous }: Named, free: Member[]) =>
  theOnly(free.filter((member) => previous && isAt(member, previous)));

/** All or nothing, since one pupil's new class may well be a namesake's old one. */
function beyondDoubt(
  people: Named[],
  members: Member[],
  saysPrevious: boolean,
): Matches | undefined {
  if (members.length === 0) return new Map(people.map((person) => [person, null]));
  const asListed = assignAll(people, members, whereListed);
  const isRival = (member: Member) =>
    people.some((person) =>
      person.previous
        ? isAt(member, person.previous)
        : isAt(member, person.details) || (!saysPrevious && gradesUp(member, person) === 1),
    );
  // The roster has been applied before, or nobody of this name has moved.
  if (asListed && !asListed.free.some(isRival)) return asListed.matches;
  if (saysPrevious) {
    const returning = people.filter(({ previous }) => previous);
    const moved = assignAll(returning, members, whereLastYear);
    if (!moved || (asListed && moved.matches.size < people.length)) return undefined;
    let { free } = moved;
    for (const person of people.filter(({ previous }) => !previous)) {
      const member = whereListed(person, free);
      moved.matches.set(person, member ?? null);
      free = free.filter((other) => other !== member);
    }
    return moved.matches;
  }
  const [person, member] = [theOnly(people), theOnly(members)];
  return person && member && !member.retiredAt && couldBe(member, person)
    ? new Map([[person, member]])
    : undefined;
}

/** Matches the rows of one name that have no card with the members of that name. */
export function matchNamesakes(
  people: Named[],
  namesakes: Member[],
  saysPrevious: boolean,
  answers: Record<string, number | null>,
) {
  const matches: Matches = new Map();
  let free = namesakes.filter(
    (member) => !member.retiredAt || people.some((person) => couldBe(member, person)),
  );
  const unmatched = () => people.filter((person) => !matches.has(person));
  const settle = (person: Named, member: Member | null) => {
    matches.set(person, member);
    free = free.filter((other) => other !== member);
  };
  const settleIfCertain = () => {
    for (const match of beyondDoubt(unmatched(), free, saysPrevious) ?? []) settle(...match);
  };

  for (const person of people) {
    const address = person.details.email?.toLowerCase();
    const member = address && theOnly(free.filter(({ email }) => email?.toLowerCase() === address));
    if (member) settle(person, member);
  }
  settleIfCertain();
  // The same answers to the same file must not add its newcomers a second time.
  const asListed = assignAll(unmatched(), free, whereListed)?.matches;
  for (const person of unmatched()) {
    const answer = answers[person.row];
    const member =
      answer === null ? (asListed?.get(person) ?? null) : free.find(({ id }) => id === answer);
    if (member !== undefined) settle(person, member);
  }
  settleIfCertain();
  return { matches, doubtful: unmatched(), choices: free };
}
