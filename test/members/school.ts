import { addMembers } from '../../src/members/writing.ts';

/** Six grades of two classes. Each has a teacher, `T6A`, and 25 pupils, `P6A1` to `P6A25`. */
export async function enrol(library, placeOf = (year, letter) => ({ grade: year, group: letter })) {
  const people = [...'123456'].flatMap((year) =>
    [...'AB'].flatMap((letter) => {
      const [place, name] = [placeOf(year, letter), year + letter];
      const pupils = Array.from({ length: 25 }, (_, index) => {
        const number = index + 1;
        const card = `P${name}${number}`;
        return { ...place, name: `Pupil ${name} ${number}`, card, category: 'Pupil', number };
      });
      return [
        ...pupils,
        { ...place, name: `Teacher ${name}`, card: `T${name}`, category: 'Teacher' },
      ];
    }),
  );
  const added = await library.database.transaction((tx) =>
    addMembers(tx, people, library.services.clock()),
  );
  return Object.fromEntries(people.map(({ card }, index) => [card, added[index].id]));
}

export const placesOf = (library) =>
  library.rows(
    'select card, grade, group_name, number, retired_at, roll_key from members order by id',
  );

export async function lendTo(library, card, title) {
  const book = await library.book({ title });
  const { status } = await library.admin.post('/desk/checkouts', { card, barcode: book.barcode });
  if (status !== 201) throw new Error(`${title} was not lent to ${card}`);
  return book;
}
