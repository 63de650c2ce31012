import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished } from 'vitest';

/** A connection on which a test writes HTTP by hand. `closed` gives all that the server sent. */
export async function rawConnection({ url }) {
  const socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port) });
  onTestFinished(() => void socket.destroy());
  let received = '';
  socket.on('error', () => {}).setEncoding('utf8');
  socket.on('data', (text) => {
    received += text;
  });
  const closed = new Promise((resolve) => socket.on('close', () => resolve(received)));
  await once(socket, 'connect');
  return { socket, closed };
}

export const head = (route, headers = {}) =>
  [
    `${route} HTTP/1.1`,
    'host: library.test',
    'content-type: application/json',
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    '\r\n',
  ].join('\r\n');

/** One line of `GET /metrics`, as a number. */
export async function metric(admin, name) {
  const lines = (await admin.get('/metrics')).text.split('\n');
  return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
}

/** Waits until the server has so many requests open, besides the one that asks. */
export const untilOpen = (admin, count) =>
  expect.poll(() => metric(admin, 'lendonce_open_requests')).toBe(count + 1);
