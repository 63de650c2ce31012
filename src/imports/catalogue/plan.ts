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
export class CataloguePlan implements Plan {
  readonly outcomes: Outcome[];
  readonly counts = { titles: 0, books: 0, generated: 0 };
  readonly #writes: Writes = { titles: new Map(), books: [], titleEdits: [], bookEdits: [] };
  readonly #described = new Map<string, Described>();
  readonly #facts: Facts;
  readonly #ledger: Ledger;
  readonly #overwrite: boolean;

  constructor(entries: Entry[], facts: Facts, ledger: Ledger, overwrite: boolean) {
    this.#facts = facts;
    this.#ledger = ledger;
    this.#overwrite = overwrite;
    this.outcomes = entries.map((entry) => this.#decide(entry));
  }

  write(tx: Db, now: Date) {
    const { titles } = this.#facts;
    const titleEdits = [...this.#described].flatMap(([identity, values]) => {
      const held = titles.get(identity);
      return (held && editOf(held, { ...values })) ?? [];
    });
    return writeCatalogue(tx, { ...this.#writes, titleEdits }, titles, this.#ledger, now);
  }

  #decide({ row, title, copies, problems }: Entry): Outcome {
    if (!title) return skipped(row, ...problems);
    const { identity } = title;
    const notes: RowProblem[] = [];
    const spareBefore = this.#ledger.spareBooks.get(identity);
    let spare = spareBefore ?? this.#facts.unlisted.get(identity) ?? 0;
    const fates = copies.map((copy): Fate => {
      if (copy.barcode) return this.#decideLabelled(identity, copy, copy.barcode, notes);
      if (spare === 0) return this.#add(identity, copy);
      spare--;
      return 'present';
    });
    if (fates.length > 0 && fates.every((fate) => fate === 'refused'))
      return skipped(row, ...notes);
    this.#ledger.spareBooks.set(identity, spare);
    fates.push(this.#decideTitle(title, spareBefore === undefined));
    const result = (['added', 'updated'] as const).find((fate) => fates.includes(fate));
    const renamed = problems.filter(({ code }) => code === 'TITLE_RENAMED');
    if (!result) return skipped(row, rowProblem('ALREADY_PRESENT'), ...renamed, ...notes);
    return { row, result, problems: [...problems, ...notes] };
  }

  #decideTitle(title: TitleRow, isFirstMention: boolean): Fate {
    const { identity } = title;
    const held = this.#facts.titles.get(identity);
    if (held && !this.#described.has(identity)) this.#described.set(identity, { ...held });
    const target = this.#described.get(identity) ?? this.#writes.titles.get(identity);
    // Later rows of a title only fill blanks, or two that disagree would change it on every run.
    const replaces = this.#overwrite && isFirstMention;
    if (target) return describe(target, title, replaces) ? 'updated' : 'present';
    this.#writes.titles.set(identity, title);
    // In a preview, the earlier step that would have added it wrote nothing.
    if (!isFirstMention) return 'present';
    this.counts.titles++;
    return 'added';
  }

  #decideLabelled(identity: string, copy: Copy, barcode: string, notes: RowProblem[]): Fate {
    const held = this.#facts.books.get(barcode.toUpperCase());
    const isTaken = held !== undefined && held.identity !== identity;
    if (!this.#ledger.use(barcode)) notes.push(rowProblem('BARCODE_REPEATED', barcode));
    else if (isTaken) notes.push(rowProblem('BARCODE_TAKEN', barcode));
    else if (held) return this.#edit(held, copy);
    else {
      const { cardKeys } = this.#facts;
      if (cardKeys.size > 0 && cardKeys.has(scanKey(barcode)))
        notes.push(rowProblem('BARCODE_IS_CARD', barcode));
      return this.#add(identity, copy);
    }
    return 'refused';
  }

  #edit(held: NonNullable<ReturnType<Facts['books']['get']>>, copy: Copy): Fate {
    const edit = editOf(held, {
      call_number: chosen(held.call_number, copy.callNumber, this.#overwrite),
      type: chosen(held.type, copy.type, this.#overwrite),
      location: chosen(held.location, copy.location, this.#overwrite),
    });
    if (edit) this.#writes.bookEdits.push(edit);
    return edit ? 'updated' : 'present';
  }

  #add(identity: string, copy: Copy): Fate {
    this.#writes.books.push({ identity, copy });
    this.counts.books++;
    if (!copy.barcode) this.counts.generated++;
    return 'added';
  }
}
