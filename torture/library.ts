import { createToken } from '../src/auth/credentials.ts';
import { addBooks } from '../src/catalogue/book-writing.ts';
import { findOrAddTitles } from '../src/catalogue/titles.ts';
import { openDatabase } from '../src/db/database.ts';
import { addMember } from '../src/members/writing.ts';

export const MAX_LOANS = 3;
/** Everyone wants these few books and staff keep changing them, so that writes meet. */
const POPULAR_BOOKS = 12;
const TITLES_A_MEMBER = 12;

export type Library = Awaited<ReturnType<typeof fillLibrary>>;

export async function fillLibrary(location: string, memberCount: number) {
  const database = await openDatabase(location);
  const now = new Date();
  const filled = database.transaction(async (tx) => {
    const enrol = async (role: 'admin' | 'member', card: string) => {
      const id = await addMember(tx, { name: 'Sample Reader', role, card }, now);
      return { id, card, token: await createToken(tx, id) };
    };
    const members = [];
    while (members.length < memberCount) members.push(await enrol('member', `R${members.length}`));
    const titles = Array.from({ length: memberCount * TITLES_A_MEMBER }, (_, index) => ({
      title: `Sample ${index}`,
    }));
    const added = await findOrAddTitles(tx, titles, now);
    const twoOfEach = [...added, ...added].map(({ id }) => ({ titleId: id }));
    await addBooks(tx, twoOfEach, now);
    const books = await tx
      .selectFrom('books')
      .innerJoin('titles', 'titles.id', 'title_id')
      .select(['books.id', 'barcode', 'title_id as titleId', 'title'])
      .orderBy('title_id')
      .execute();
    const popular = books.splice(0, POPULAR_BOOKS);
    return { admin: await enrol('admin', 'ADMIN'), members, books, popular };
  });
  return filled.finally(() => database.close());
}
