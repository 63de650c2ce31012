import { expect, test } from 'vitest';
import { detectFormat } from './format.ts';
import { bufferSource } from './source.ts';

const formatOf = (start) => detectFormat(bufferSource(Buffer.from(start, 'latin1')));

test.each([
  ['Title,Author', 'csv'],
  ['PK\x03\x04', 'xlsx'],
  ['00052nam a2200037 a 4500245001400000', 'marc'],
  ['\xef\xbb\xbf <marc:collection>', 'marcxml'],
  ['\xff\xfe<\0?\0x\0m\0l\0', 'marcxml'],
])('a file that starts with %j is %s', async (start, format) => {
  expect(await formatOf(start)).toBe(format);
});

test.each([
  ['\xd0\xcf\x11\xe0', 'xls'],
  [`PK${' '.repeat(28)}mimetypeapplication/vnd.oasis`, 'openDocument'],
  ['<!DOCTYPE html>', 'webPage'],
  ['<?xml?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">', 'excelXml'],
  ['%PDF-1.7', 'pdf'],
  ['=LDR  00000nam', 'marcText'],
  ['\x89PNG', 'picture'],
  ['\x1f\x8b', 'archive'],
])('a file that starts with %j is refused as %s', async (start, reason) => {
  await expect(formatOf(start)).rejects.toMatchObject({
    refusal: { code: 'FORMAT_UNSUPPORTED', reason },
  });
});
