import { isStaff } from '../../../shared/api/access.ts';
import type { Member } from '../../../shared/api/members.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { scanKey } from '../../codes/scanning.ts';
import type { Db } from '../../db/db.ts';
import { pagesOf } from '../../jobs/chunks.ts';
import { selectMembers, toMember } from '../../members/queries.ts';
import type { Importer, Reading } from '../reading/importer.ts';
import { openList, surveyDates } from '../reading/list.ts';
import { inSteps } from '../reading/steps.ts';
import { matchRoster } from './match.ts';
import { nameKey, type Person, personFromRow } from './person.ts';
import { planRetirement, planRoster } from './plan.ts';
import { memberVocabulary } from './vocabulary.ts';

/** A roster is matched as a whole, in memory. */
const MAX_PEOPLE = 250_000;
const MEMBERS_AT_ONCE = 5000;

async function allMembers(db: Db) {
  const members: Member[] = [];
  for await (const some of pagesOf(selectMembers(db), 'id', MEMBERS_AT_ONCE)) {
    members.push(...some.map(toMember));
  }
  return members;
}

const unretired = (members: Member[]) =>
  members.flatMap(({ id, retiredAt }) => (retiredAt ? [] : id));

export async function openRoster(reading: Reading): Promise<Importer> {
  const { db, options } = reading;
  const { layout, rows, ...list } = await openList(reading, memberVocabulary);
  if (list.questions.length > 0) return { layout, questions: list.questions };
  const dates = await surveyDates(rows(), ['expiresOn'], options, MAX_PEOPLE);
  if (dates.questions.length > 0) return { layout, questions: dates.questions };

  const people: Person[] = [];
  for await (const { items } of rows()) {
    for (const row of items) people.push(personFromRow(row, dates.order));
  }
  const members = await allMembers(db);
  const { matches, questions } = matchRoster(people, members, options.namesakes ?? {});
  if (questions.length > 0) return { layout, questions };

  const listed = new Set(matches.values());
  const unlisted = members.filter((member) => !listed.has(member) && !isStaff(member));
  const cards = new Set(people.map(({ card }) => scanKey(card)));
  // Namesakes share a step, so a run that is cut off leaves them all moved or all unmoved.
  const groups = groupBy(people, ({ details, card, row }) =>
    details && !card ? nameKey(details.name) : ` ${row}`,
  );

  async function* steps() {
    yield* inSteps(
      [{ items: [...groups.values()], progress: 1 }],
      (db, some) => planRoster(db, some.flat(), matches, cards),
      (group) => group.length,
    );
    // Those already retired count too, or a run that was cut off would find other steps.
    const leaving = [{ items: unlisted.filter(({ id }) => reading.retires(id)), progress: 1 }];
    const retiring = inSteps(leaving, async (_db, some) => planRetirement(unretired(some)));
    for await (const step of retiring) yield { ...step, progress: 1 };
  }

  return { layout, absent: unretired(unlisted), steps: steps() };
}
