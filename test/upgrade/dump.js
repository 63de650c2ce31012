// A dump is one JSON value a line: `{table, columns}`, and then an array for each of its rows.
import { readFileSync, writeFileSync } from 'node:fs';

export const readLines = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const writeLines = (file, values) =>
  writeFileSync(file, values.map((value) => `${JSON.stringify(value)}\n`).join(''));

const encode = (value) => (Buffer.isBuffer(value) ? { base64: value.toString('base64') } : value);
const decode = (value) =>
  value?.base64 === undefined ? value : Buffer.from(value.base64, 'base64');

/** `tables` has the rows of each table by its name. */
export const writeDump = (file, tables) =>
  writeLines(
    file,
    Object.entries(tables).flatMap(([table, rows]) => [
      { table, columns: Object.keys(rows[0] ?? {}) },
      ...rows.map((row) => Object.values(row).map(encode)),
    ]),
  );

export function readDump(file) {
  const tables = {};
  let head;
  for (const line of readLines(file)) {
    if (Array.isArray(line)) {
      tables[head.table].push(Object.fromEntries(head.columns.map((c, i) => [c, decode(line[i])])));
    } else {
      head = line;
      tables[head.table] = [];
    }
  }
  return tables;
}
