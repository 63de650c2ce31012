import { expect, test } from 'vitest';
import { imageType } from './covers.ts';

test.for([
  ['image/jpeg', '\xff\xd8\xff\xe0'],
  ['image/png', '\x89PNG\r\n\x1a\n'],
  ['image/gif', 'GIF89a'],
  ['image/webp', 'RIFF\n\0\0\0WEBP'],
  [undefined, '<svg xmlns="'],
  [undefined, 'RIFF\0\0\0\0WAVE'],
])('%s is known by its first bytes', ([type, start]) => {
  expect(imageType(Buffer.from(start, 'latin1'))).toBe(type);
});
