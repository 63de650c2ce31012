import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readCodes } from './code-file.ts';

test('an unclear encoding matters only where a barcode is not ASCII', async () => {
  const file = (text) => iconv.encode(text, 'macintosh');
  expect(await readCodes(file('Barcode,Title\nA1,La rivière gelée'))).toEqual(['A1']);
  await expect(readCodes(file('Barcode\nCôté-1'))).rejects.toMatchObject({
    refusal: { rule: 'encodingUnclear' },
  });
  expect(await readCodes(iconv.encode('등록번호\nA1', 'cp949'))).toEqual(['A1']);
});
