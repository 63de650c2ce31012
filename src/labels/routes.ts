import { SHEET_IDS } from '../../shared/api/label-sheets.ts';
import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { QueryOf, RoutesWith } from '../../shared/api/types.ts';
import { generateCodes } from '../codes/generation.ts';
import type { Api } from '../http/api.ts';
import { readSettings } from '../settings/library.ts';
import { blankLabels, bookLabels } from './book-labels.ts';
import { cards, classSheets } from './member-labels.ts';
import { poster } from './poster.ts';
import { type Printout, sendPrintout } from './printout.ts';
import { sheetById } from './sheets.ts';

export function labelRoutes(api: Api) {
  api.read('GET /labels/sheets', async () => ({ items: SHEET_IDS.map(sheetById), next: null }));

  api.write('POST /labels/barcodes', async (tx, { body }) => ({
    value: { barcodes: await generateCodes(tx, 'barcode', body.count) },
    subjects: [],
  }));

  printRoutes(api);
}

type PrintRoute = RoutesWith<{ responses: { 200: readonly ['text/html'] } }>;

function printRoutes(api: Api) {
  const { database } = api.services;

  function printable<Name extends PrintRoute>(
    name: Name,
    make: (settings: LibrarySettings, job: QueryOf<Name>) => Promise<Printout>,
  ) {
    api.download(name, async ({ query }, reply) => {
      const settings = await readSettings(database.read);
      return sendPrintout(reply, settings, await make(settings, query));
    });
  }

  printable('GET /labels/books', (settings, job) => bookLabels(database, settings, job));
  printable('GET /labels/blank', blankLabels);
  printable('GET /labels/cards', (settings, job) => cards(database, settings, job));
  printable('GET /labels/class-sheets', (settings, job) => classSheets(database, settings, job));
  printable('GET /labels/poster', poster);
}
