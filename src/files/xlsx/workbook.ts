import { posix } from 'node:path';
import { problem } from '../../errors/problem.ts';
import { decode } from '../encoding.ts';
import { MAX_SHARED_TEXT_BYTES, megabytes } from '../limits.ts';
import type { Source } from '../source.ts';
import { type XmlHandler, xmlParser } from '../xml.ts';
import { findMerges, type Merges } from './merged-cells.ts';
import { builtInCode, type NumberFormat, numberFormat } from './number-format.ts';
import { readSheet, textGatherer } from './worksheet.ts';
import { openZip } from './zip.ts';

async function parse(part: Source | undefined, handler: XmlHandler) {
  if (!part) return;
  if (part.size > MAX_SHARED_TEXT_BYTES) {
    throw problem('FILE_TOO_LARGE', 'workbookText', { max: megabytes(MAX_SHARED_TEXT_BYTES) });
  }
  const parser = xmlParser(handler);
  for await (const { text } of decode(part, 'utf-8')) parser.write(text);
  parser.end();
}

async function sharedTexts(part: Source | undefined) {
  const texts: string[] = [];
  const gatherer = textGatherer();
  await parse(part, {
    open: gatherer.open,
    close: (name, text) =>
      name === 'si' ? texts.push(gatherer.take()) : gatherer.close(name, text),
  });
  return texts;
}

async function cellFormats(part: Source | undefined, from1904: boolean) {
  const codes = new Map<string, string | undefined>();
  const formats: NumberFormat[] = [];
  let inCellFormats = false;
  await parse(part, {
    open(name, { numFmtId = '0', formatCode }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode?.slice(0, 255));
      else if (name === 'cellXfs') inCellFormats = true;
      else if (name === 'xf' && inCellFormats)
        formats.push(numberFormat(codes.get(numFmtId) ?? builtInCode(Number(numFmtId)), from1904));
    },
  });
  return formats;
}

/** The paths that a part links to, by each link's id and by its kind. The package itself is ''. */
async function linksOf(parts: Map<string, Source>, path: string) {
  const { dir, base } = posix.parse(path);
  const links = new Map<string, string>();
  await parse(parts.get(posix.join(dir, '_rels', `${base}.rels`)), {
    open(_name, { Id = '', Type = '', Target = '' }) {
      const target = posix.resolve('/', dir, Target).slice(1).toLowerCase();
      links.set(Id, target).set(posix.basename(Type), target);
    },
  });
  return links;
}

/**
 * The visible sheets of an .xlsx file. They are streamed, and cells keep the zeros that their
 * format shows, neither of which the ready-made readers offer.
 */
export async function openWorkbook(source: Source) {
  const parts = await openZip(source);
  const main = (await linksOf(parts, '')).get('officeDocument') ?? 'xl/workbook.xml';
  const links = await linksOf(parts, main);
  const linked = (idOrKind: string) => parts.get(links.get(idOrKind) ?? '');
  const sheets: { name: string; part: Source }[] = [];
  let from1904 = false;
  await parse(parts.get(main), {
    open(tag, { name = '', state = 'visible', date1904, ...others }) {
      if (tag === 'workbookPr') from1904 = date1904 === '1' || date1904 === 'true';
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const part = id && linked(id);
      if (tag === 'sheet' && state === 'visible' && part) sheets.push({ name, part });
    },
  });
  if (sheets.length === 0) {
    throw problem('FORMAT_UNSUPPORTED', 'notWorkbook');
  }
  const texts = await sharedTexts(linked('sharedStrings'));
  const formats = await cellFormats(linked('styles'), from1904);
  return sheets.map(({ name, part }) => {
    let merges: Merges | undefined;
    async function* rows() {
      merges ??= await findMerges(part);
      yield* readSheet(part, { texts, formats, merges });
    }
    return { sheet: name, rows };
  });
}
