import type { ImportKind } from '../../db/tables/transfer.ts';
import { openCatalogue } from '../catalogue/importer.ts';
import { openLoans } from '../loans/importer.ts';
import { openRoster } from '../members/importer.ts';
import type { Importer, Reading } from '../reading/importer.ts';

const OPENERS = { catalogue: openCatalogue, members: openRoster, loans: openLoans };

/** Reads the whole file once, so that a fault in it, or a question, comes before any write. */
export const openImporter = (kind: ImportKind, reading: Reading): Promise<Importer> =>
  OPENERS[kind](reading);
