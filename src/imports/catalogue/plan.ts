import { type RowProblem, rowProblem } from '../../../shared/api/import-problems.ts';
import type { Copy } from '../../bibliographic/title.ts';
import type { TitleRow } from '../../catalogue/titles.ts';
import { scanKey } from '../../codes/scanning.ts';
import type { Db } from '../../db/db.ts';
import { type Outcome, type Plan, skipped } from '../reading/importer.ts';
import { editOf } from '../state/changes.ts';
import type { Entry } from './entry.ts';
import { type Facts, TITLE_DETAILS } from './facts.ts';
import { withRecord } from './from-marc.ts';
import type { Ledger } from './ledger.ts';
import { type Writes, writeCatalogue } from './write.ts';

type Described = Pick<TitleRow, (typeof TITLE_DETAILS)[number] | 'marc'>;
type Fate = 'added' | 'updated' | 'present' | 'refused';

/** The file fills blanks. Only when asked does it replace anything, and never by a blank. */
const chosen = <T>(held: T | null, given: T | null, replaces: boolean) =>
  replaces ? (given ?? held) : (held ?? given);

function describe(target: Described, given: TitleRow, replaces: boolean) {
  const before = { ...target };
  for (const name of TITLE_DETAILS) {
    Object.assign(target, { [name]: chosen(target[name], given[name], replaces) });
  }
  target.marc = withRecord(target.marc, given.marc, replaces);
  return target.marc !== before.marc || TITLE_DETAILS.some((name) => target[name] !== before[name]);
}

/** Decides, in the file's order, what some records add to the library or change in it. */
export function planCatalogue(
  entries: Entry[],
  facts: Facts,
  ledger: Ledger,
  overwrite: boolean,
): Plan {
  const counts = { titles: 0, books: 0, generated: 0 };
  const writes: Writes = { titles: new Map(), books: [], titleEdits: [], bookEdits: [] };
  const described = new Map<string, Described>();

  function write(tx: Db, now: Date) {
    const titleEdits = [...described].flatMap(([identity, values]) => {
      const held = facts.titles.get(identity);
      return (held && editOf(held, { ...values })) ?? [];
    });
    return writeCatalogue(tx, { ...writes, titleEdits }, facts.titles, ledger, now);
  }

  function decide({ row, title, copies, problems }: Entry): Outcome {
    if (!title) return skipped(row, ...problems);
    const { identity } = title;
    const notes: RowProblem[] = [];
    const spareBefore = ledger.spareBooks.get(identity);
    let spare = spareBefore ?? facts.unlisted.get(identity) ?? 0;
    const fates = copies.map((copy): Fate => {
      if (copy.barcode) return decideLabelled(identity, copy, copy.barcode, notes);
      if (spare === 0) return add(identity, copy);
      spare--;
      return 'present';
    });
    if (fates.length > 0 && fates.every((fate) => fate === 'refused'))
      return skipped(row, ...notes);
    ledger.spareBooks.set(identity, spare);
    fates.push(decideTitle(title, spareBefore === undefined));
    const result = (['added', 'updated'] as const).find((fate) => fates.includes(fate));
    const renamed = problems.filter(({ code }) => code === 'TITLE_RENAMED');
    if (!result) return skipped(row, rowProblem('ALREADY_PRESENT'), ...renamed, ...notes);
    return { row, result, problems: [...problems, ...notes] };
  }

  function decideTitle(title: TitleRow, isFirstMention: boolean): Fate {
    const { identity } = title;
    const held = facts.titles.get(identity);
    if (held && !described.has(identity)) described.set(identity, { ...held });
    const target = described.get(identity) ?? writes.titles.get(identity);
    // Later rows of a title only fill blanks, or two that disagree would change it on every run.
    const replaces = overwrite && isFirstMention;
    if (target) return describe(target, title, replaces) ? 'updated' : 'present';
    writes.titles.set(identity, title);
    // In a preview, the earlier step that would have added it wrote nothing.
    if (!isFirstMention) return 'present';
    counts.titles++;
    return 'added';
  }

  function decideLabelled(
    identity: string,
    copy: Copy,
    barcode: string,
    notes: RowProblem[],
  ): Fate {
    const held = facts.books.get(barcode.toUpperCase());
    const isTaken = held !== undefined && held.identity !== identity;
    if (!ledger.use(barcode)) notes.push(rowProblem('BARCODE_REPEATED', barcode));
    else if (isTaken) notes.push(rowProblem('BARCODE_TAKEN', barcode));
    else if (held) return editBook(held, copy);
    else {
      if (facts.cardKeys.size > 0 && facts.cardKeys.has(scanKey(barcode)))
        notes.push(rowProblem('BARCODE_IS_CARD', barcode));
      return add(identity, copy);
    }
    return 'refused';
  }

  function editBook(held: NonNullable<ReturnType<Facts['books']['get']>>, copy: Copy): Fate {
    const edit = editOf(held, {
      call_number: chosen(held.call_number, copy.callNumber, overwrite),
      type: chosen(held.type, copy.type, overwrite),
      location: chosen(held.location, copy.location, overwrite),
    });
    if (edit) writes.bookEdits.push(edit);
    return edit ? 'updated' : 'present';
  }

  function add(identity: string, copy: Copy): Fate {
    writes.books.push({ identity, copy });
    counts.books++;
    if (!copy.barcode) counts.generated++;
    return 'added';
  }

  return { outcomes: entries.map(decide), counts, write };
}
