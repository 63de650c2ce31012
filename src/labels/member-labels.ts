import type { Static } from '@sinclair/typebox';
import type { Sheet } from '../../shared/api/label-sheets.ts';
import type { Choice } from '../../shared/api/labels.ts';
import type { LibrarySettings } from '../../shared/api/settings.ts';
import type { QueryOf } from '../../shared/api/types.ts';
import { groupBy } from '../../shared/group-by.ts';
import type { Database } from '../db/database.ts';
import { Problem } from '../errors/problem.ts';
import { translator } from '../i18n/translator.ts';
import { inGroup } from '../members/filter.ts';
import { classOrLeaver } from '../members/leavers.ts';
import { barcodeLabel, type CardHolder, memberCard } from './designs.ts';
import { type Html, html } from './html.ts';
import { chooseSheet, fillSheets, idsIn, takePart } from './layout.ts';
import type { Printout } from './printout.ts';
import { sheetById } from './sheets.ts';

type Cards = QueryOf<'GET /labels/cards'>;
type ClassSheets = QueryOf<'GET /labels/class-sheets'>;

/** In the order of the roll. Those who have left are printed only where asked for by id. */
function chosenMembers(database: Database, choice: Static<typeof Choice>, perSheet: number) {
  return database.longRead((db) => {
    const members = db
      .selectFrom('members')
      .select(['name', 'card', 'grade', 'group_name as group', 'number', 'retired_at as retiredAt'])
      .where(inGroup(choice))
      .where('erased_at', 'is', null)
      .where((eb) =>
        choice.ids ? db.oneOf('id', idsIn(choice.ids)) : eb('retired_at', 'is', null),
      )
      .orderBy('roll_key')
      .orderBy('id');
    return takePart(members, perSheet, choice.part);
  });
}

export async function cards(settings: LibrarySettings, job: Cards, database: Database) {
  const sheet = chooseSheet(job, 'card');
  const members = await chosenMembers(database, job, sheet.columns * sheet.rows);
  const layout = { outlines: sheet.id === 'a4-id-cards', ...job };
  const pages = await fillSheets(sheet, layout, members, (member) =>
    memberCard(sheet, settings.libraryName, member, classOrLeaver(member, settings.language)),
  );
  return { name: 'cards', paper: sheet.paper, pages } satisfies Printout;
}

/** Room for a large class and a heading, with the bars far enough apart to scan one at a time. */
const CLASS_GRID = { columns: 3, rows: 12, width: 63, height: 20, gap: 0 };

/** A page for each class, from which the desk scans a pupil who carries no card. */
export async function classSheets(settings: LibrarySettings, job: ClassSheets, database: Database) {
  const { paper = 'A4', ...choice } = job;
  const { t } = translator(settings.language);
  const sheet: Sheet = { ...sheetById('a4-24'), ...CLASS_GRID, paper };
  const chosen = await chosenMembers(database, choice, 1);
  const classes = groupBy(
    chosen,
    (member) => classOrLeaver(member, settings.language) || t('printouts:noClass'),
  );

  const unprintable: string[] = [];
  const draw = ({ number, name, card }: CardHolder) =>
    barcodeLabel(sheet, card, [number === null ? name : `${number}. ${name}`]).catch((error) => {
      if (!(error instanceof Problem)) throw error;
      unprintable.push(card);
      return html`<div class="stack"><p>${name}</p><p>${card}</p></div>`;
    });
  const pages: Html[] = [];
  for (const [name, members] of classes) {
    const heading = html`<h1 class="line" style="padding: 10mm 11mm 0; font-size: 14pt">${name} · ${settings.libraryName}</h1>`;
    for (const page of await fillSheets(sheet, { outlines: true }, members, draw)) {
      pages.push(html`${heading}${page}`);
    }
  }
  const notice = unprintable[0] && t('printouts:noBarcode', { cards: unprintable.join(', ') });
  return { name: 'classSheets', paper, pages, notice } satisfies Printout;
}
