import { expect, test } from 'vitest';
import { appAddress } from './address.ts';

const SETTINGS = { publicUrl: 'https://library.example' };

test('an address that is given wins over the public URL, as a browser would show it', () => {
  expect(appAddress(SETTINGS, ' ')).toBe('https://library.example/app/');
  expect(appAddress(SETTINGS, 'http://192.168.0.2:8080/app/')).toBe('http://192.168.0.2:8080/app/');
});

test.for([
  'http://localhost:8080',
  'http://a.localhost',
  'http://127.1',
  'http://[::1]',
  'http://0.0.0.0',
  '',
])('%j cannot be reached from a phone', (address) => {
  expect(() => appAddress({ publicUrl: null }, address)).toThrow(
    expect.objectContaining({ code: 'PUBLIC_URL_NEEDED' }),
  );
});

test.for(['library.example', 'ftp://library.example', 'https://library.example/other'])(
  "%s is not a server's address",
  (address) => {
    expect(() => appAddress(SETTINGS, address)).toThrow(/^address:/);
  },
);
