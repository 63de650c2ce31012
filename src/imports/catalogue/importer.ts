import { asking, type Importer, type Reading } from '../importer.ts';
import { inSteps } from '../steps.ts';
import type { Entry } from './entry.ts';
import { loadFacts } from './facts.ts';
import { openCatalogueFile } from './file.ts';
import { Ledger } from './ledger.ts';
import { CataloguePlan } from './plan.ts';
import { readAhead } from './read-ahead.ts';
import { followRenamings } from './renamed.ts';

const WORTH_A_THREAD_BYTES = 1024 * 1024;
/** A MARC record of this length costs about as much to write as a book. */
const MARC_LENGTH_PER_BOOK = 2000;

const weightOf = ({ copies, title }: Entry) =>
  Math.max(1, copies.length) + (title?.marc?.length ?? 0) / MARC_LENGTH_PER_BOOK;

export async function openCatalogue(reading: Reading): Promise<Importer> {
  const file = await openCatalogueFile(reading);
  if (file.questions.length > 0) return asking(file.layout, file.questions);
  const ledger = new Ledger();
  const { path, size } = reading.source;
  const ahead = path && size > WORTH_A_THREAD_BYTES ? readAhead(path, reading.options) : undefined;
  try {
    await file.eachBarcode((barcode) => ledger.list(barcode));
  } catch (error) {
    await ahead?.stop();
    throw error;
  }
  const { overwrite = false } = reading.options;
  return {
    layout: file.layout,
    questions: [],
    async *steps() {
      for await (const { items, progress } of inSteps((ahead ?? file).entries(), weightOf)) {
        yield {
          progress,
          plan: async (db) => {
            const entries = await followRenamings(db, items);
            return new CataloguePlan(
              entries,
              await loadFacts(db, entries, ledger),
              ledger,
              overwrite,
            );
          },
        };
      }
    },
  };
}
