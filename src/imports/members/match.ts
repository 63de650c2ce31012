import { rowProblem } from '../../../shared/api/import-problems.ts';
import type { Question } from '../../../shared/api/imports.ts';
import type { Member } from '../../../shared/api/members.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { scanKey } from '../../codes/scanning.ts';
import { problem } from '../../errors/problem.ts';
import { matchNamesakes, type Named } from './namesakes.ts';
import { nameKey, type Person, type Place, plainLabel } from './person.ts';

/** The rest are asked once these are answered. */
const MAX_QUESTIONS = 200;
const MAX_CHOICES = 50;
/** The commonest name comes to 1 in 1,000 people. Comparing them all costs the square of this. */
const MAX_NAMESAKES = 500;

const isNamed = (person: Person): person is Named => person.details !== undefined;

/** A card, or a name with its number in a class, is one person. A name and a class may be two. */
function markRepeats(people: Named[]) {
  const seen = new Set<string>();
  for (const person of people) {
    const { name, grade, group, number, email } = person.details;
    const place = [nameKey(name), plainLabel(grade), plainLabel(group), number, email];
    const key = person.card.toUpperCase() || JSON.stringify(place);
    if (!seen.has(key)) seen.add(key);
    else if (!person.card && number === undefined && !email)
      person.problems.push(rowProblem('TWIN_ROW', name));
    else
      Object.assign(person, {
        details: undefined,
        problems: [rowProblem('MEMBER_REPEATED', person.card || name)],
      });
  }
}

/** A card whose leading zeros a spreadsheet has dropped still finds a member of the same name. */
function matchCards(people: Person[], members: Member[]) {
  const byCard = new Map(members.map((member) => [member.card.toUpperCase(), member]));
  const listed = new Set(people.map(({ card }) => card.toUpperCase()));
  const loosely = (card: string, name = '') => `${scanKey(card)}\0${nameKey(name)}`;
  const unlisted = members.filter(({ card }) => !listed.has(card.toUpperCase()));
  const alike = groupBy(unlisted, ({ card, name }) => loosely(card, name));
  const matches = new Map<Person, Member | null>();
  for (const person of people) {
    const { card, details } = person;
    if (!card) continue;
    const exact = byCard.get(card.toUpperCase());
    matches.set(person, exact ?? alike.get(loosely(card, details?.name))?.pop() ?? null);
  }
  return matches;
}

const placed = ({ name, grade = null, group = null, number = null }: Place & { name: string }) => ({
  name,
  grade,
  group,
  number,
});

const question = ({ row, details }: Named, choices: Member[]): Question => ({
  about: 'namesakes',
  row,
  person: placed(details),
  choices: choices
    .slice(0, MAX_CHOICES)
    .map((one) => ({ id: one.id, card: one.card, ...placed(one) })),
});

/** Who each row is: by card or, having none, by name and class. */
export function matchRoster(
  people: Person[],
  members: Member[],
  answers: Record<string, number | null>,
) {
  markRepeats(people.filter(isNamed));
  const matches = matchCards(people, members);
  const carded = new Set(matches.values());
  const free = members.filter((member) => !carded.has(member));
  const byName = groupBy(free, ({ name }) => nameKey(name));
  const cardless = people.filter(isNamed).filter(({ card }) => !card);
  const saysPrevious = people.some(({ previous }) => previous);
  const questions: Question[] = [];
  for (const [key, group] of groupBy(cardless, ({ details }) => nameKey(details.name))) {
    const namesakes = byName.get(key) ?? [];
    if (Math.max(group.length, namesakes.length) > MAX_NAMESAKES) {
      throw problem('FILE_TOO_LARGE', 'namesakes', { max: MAX_NAMESAKES, row: group[0]?.row ?? 0 });
    }
    const found = matchNamesakes(group, namesakes, saysPrevious, answers);
    for (const match of found.matches) matches.set(...match);
    for (const person of found.doubtful.slice(0, MAX_QUESTIONS - questions.length)) {
      questions.push(question(person, found.choices));
    }
  }
  return { matches, questions };
}
