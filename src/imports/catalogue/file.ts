import type { Layout, Question } from '../../../shared/api/imports.ts';
import { listedCopies } from '../../bibliographic/marc/copies.ts';
import { joinParts } from '../../bibliographic/marc/parts.ts';
import { checkEncoding } from '../../files/encoding.ts';
import { detectFormat } from '../../files/format.ts';
import type { Batch } from '../../files/source.ts';
import { detectMarcEncoding, MARC8, readIso2709 } from '../../marc/read-iso2709.ts';
import { detectXmlEncoding, readMarcXml } from '../../marc/read-marcxml.ts';
import type { NumberedRecord } from '../../marc/record.ts';
import type { Reading } from '../reading/importer.ts';
import { openList, survey } from '../reading/list.ts';
import type { Entry } from './entry.ts';
import { entryFromRecord } from './from-marc.ts';
import { barcodesOf, entryFromRow } from './from-table.ts';
import { catalogueVocabulary } from './vocabulary.ts';

function contentsOf<Item>(
  read: () => AsyncIterable<Batch<Item>>,
  barcodesIn: (item: Item) => string[],
  toEntry: (item: Item) => Entry,
) {
  return {
    /** Reads the whole file for its barcodes alone. */
    eachBarcode: (visit: (barcode: string) => void) =>
      survey(read(), (item) => barcodesIn(item).forEach(visit)),
    async *entries() {
      for await (const { items, progress } of read()) yield { items: items.map(toEntry), progress };
    },
  };
}

const barcodesInRecord = ({ record }: NumberedRecord) =>
  record ? listedCopies(record).flatMap(({ barcode }) => barcode ?? []) : [];

/** A catalogue in any format. */
export async function openCatalogueFile(reading: Pick<Reading, 'source' | 'options'>) {
  const { source, options } = reading;
  const format = await detectFormat(source);
  if (format === 'csv' || format === 'xlsx') {
    const { layout, questions, rows } = await openList(reading, catalogueVocabulary);
    return { layout, questions, ...contentsOf(rows, barcodesOf, entryFromRow) };
  }
  const [detect, read] =
    format === 'marc' ? [detectMarcEncoding, readIso2709] : [detectXmlEncoding, readMarcXml];
  const given = options.encoding?.toLowerCase().replace('marc8', MARC8);
  const { encoding, choices } = given === undefined ? await detect(source) : { encoding: given };
  if (format !== 'marc' || encoding !== MARC8) checkEncoding(encoding);
  const layout: Layout = { format, encoding, sheets: [], headerRow: 0, columns: [], fields: [] };
  const questions: Question[] = choices ? [{ about: 'encoding', choices }] : [];
  const records = () => joinParts(read(source, encoding));
  return { layout, questions, ...contentsOf(records, barcodesInRecord, entryFromRecord) };
}
