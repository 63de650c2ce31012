import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Caller } from '../support/caller.ts';
import { startProcess } from '../support/command-line.ts';
import { scratchFolder } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { PUBLIC_URL, startSmtpServer } from '../support/smtp-server.ts';

const BUILD_SERVER = `
  await import('./scripts/locale-types.js');
  const { bundle } = await import('./scripts/bundle.js');
  await bundle('dist', { lendonce: 'src/cli/main.ts' });`;

/** Builds the server in a copy of the project, where `locales/pt-BR` is a partly translated `ko`. */
function buildWithPortuguese() {
  const copy = scratchFolder();
  for (const name of ['package.json', 'scripts', 'src', 'shared', 'locales', 'dist']) {
    cpSync(name, join(copy, name), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  const folder = join(copy, 'locales', 'pt-BR');
  cpSync('locales/ko', folder, { recursive: true });
  for (const [file, korean, portuguese] of [
    ['mail.json', '{library} 로그인', 'Entrar em {library}'],
    ['printouts.json', '책을 찾아보세요', 'Encontre um livro'],
    ['reports.json', '03-01', '02-01'],
  ]) {
    const path = join(folder, file);
    writeFileSync(path, readFileSync(path, 'utf8').replace(korean, portuguese));
  }
  execFileSync(process.execPath, ['--input-type=module', '-e', BUILD_SERVER], { cwd: copy });
  return join(copy, 'dist', 'lendonce.js');
}

test('a new folder in locales is a new language, and English takes over where it is gone', async () => {
  const smtp = await startSmtpServer();
  const library = await startLibrary('sqlite');
  const ada = await library.member({ name: 'Ada', email: 'ada@home.example' });
  expect((await library.admin.patch('/settings', { language: 'pt-BR' })).status).toBe(400);
  await library.close();

  const server = await startProcess(['serve', '--db', library.db], {
    program: buildWithPortuguese(),
  });
  const admin = library.admin.at(server);
  const settings = { language: 'pt-BR', libraryName: 'Colina', publicUrl: PUBLIC_URL };
  expect((await admin.patch('/settings', settings)).body).toMatchObject(settings);
  expect((await admin.patch(`/members/${ada.id}`, { language: 'pt-BR' })).status).toBe(200);
  const { paths } = (await admin.get('/openapi.json')).body;
  const { schema } = paths['/settings'].put.requestBody.content['application/json'];
  expect(schema.properties.language.enum).toContain('pt-BR');

  await admin.patch('/settings/mail', smtp.settings);
  const visitor = new Caller(server.url);
  await visitor.fetchCsrfToken();
  await visitor.post('/login/link', { email: 'ada@home.example' });
  await expect.poll(() => smtp.inbox).toMatchObject([{ subject: 'Entrar em Colina' }]);
  const poster = (await admin.get('/labels/poster')).text;
  expect(poster).toContain('<html lang="pt-BR">');
  expect(poster).toContain('Encontre um livro');
  expect((await admin.get('/reports/loans?year=2026')).body.from).toBe('2026-02-01');
  const wording = (await admin.get('/notices/wording/overdue/pt-BR')).body;
  const preview = await admin.post('/notices/wording/overdue/pt-BR/preview', wording);
  expect(preview.body.text).toMatch(/\d+ de \p{L}+ de \d{4}/u);
  server.child.kill();
  await server.exited;

  const later = library.admin.at(await library.secondServer());
  expect((await later.get('/labels/poster')).text).toContain('Find a book');
  expect((await later.patch('/settings', { unstaffed: true })).body.language).toBe('en');
  expect((await later.patch(`/members/${ada.id}`, { grade: '3' })).body.language).toBe('en');
});
