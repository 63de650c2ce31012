import { strToU8, zipSync } from 'fflate';
import { toIso2709 } from '../../src/marc/write-marc.ts';

/** A record from lines such as `245 10$aTitle`, or `001 value` for a control field. */
export const record = (...fields) => ({
  leader: '00000nam a2200000 a 4500',
  fields: fields.map((text) => ({
    tag: text.slice(0, 3),
    data: text.slice(4).replaceAll('$', '\x1f'),
  })),
});

export const marc = (...records) => records.map(toIso2709).join('');

const cell = (value) => {
  if (typeof value === 'object') return value.xml;
  if (typeof value === 'number') return `<c><v>${value}</v></c>`;
  return `<c t="inlineStr"><is><t>${value}</t></is></c>`;
};

/** Style 1 is a date, and style 2 shows 12 as EM0012. */
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="&quot;EM&quot;0000"/></numFmts>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`;

export const styled = (style, number) => ({ xml: `<c s="${style}"><v>${number}</v></c>` });

/**
 * An .xlsx file from rows by sheet name. A row such as `'A2:A3'` stands for merged cells. `parts`
 * adds parts or replaces them.
 */
export function workbook(sheets, parts = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const rowXml = (row) =>
    Array.isArray(row) ? `<row>${row.map(cell).join('')}</row>` : `<mergeCell ref="${row}"/>`;
  const sheet = (rows) => rows.map(rowXml).join('');
  const all = {
    'xl/workbook.xml': `<workbook>${names.map((name, i) => `<sheet name="${name}" r:id="s${i}"/>`).join('')}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('st', 'styles', 'styles.xml')}${link('sh', 'sharedStrings', 'strings.xml')}
      ${names.map((_, i) => link(`s${i}`, 'worksheet', `sheet${i}.xml`)).join('')}</Relationships>`,
    'xl/styles.xml': STYLES,
    ...Object.fromEntries(
      names.map((name, i) => [`xl/sheet${i}.xml`, `<worksheet>${sheet(sheets[name])}</worksheet>`]),
    ),
    ...parts,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(all).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
