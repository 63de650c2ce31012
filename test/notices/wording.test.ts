import { expect, test } from 'vitest';
import { lend } from '../members/setup.ts';
import { outcome } from '../support/caller.ts';
import { describeEachDatabase } from '../support/databases.ts';
import { startLibrary } from '../support/library.ts';
import { startMailingLibrary } from '../support/smtp-server.ts';

const OVERDUE = '/notices/wording/overdue/en';

describeEachDatabase('wording', (kind) => {
  test('what staff write is mailed and printed alike, until they reset it', async () => {
    const library = await startMailingLibrary(kind);
    const librarian = await library.member({ role: 'librarian' });
    const name = 'Ada\r\nBcc: other@home.example';
    await lend(library, await library.member({ name, email: 'ada@home.example', group: 'Owls' }));
    const wording = { subject: 'For {name}', body: '{group}:\n{books}' };
    expect((await librarian.put(OVERDUE, wording)).body).toMatchObject({
      ...wording,
      isCustom: true,
    });
    library.setTime('2027-03-16T09:00Z');
    const [mail] = await library.post();
    expect(mail).toMatchObject({
      to: 'ada@home.example',
      subject: 'For Ada Bcc: other@home.example',
    });
    const [slip] = (await librarian.get('/notices?kind=overdue')).body.items;
    expect(slip.text).toMatch(/^Owls:\n- Human Acts/);
    expect(mail.text.trim()).toBe(slip.text);

    await librarian.delete(OVERDUE);
    expect((await librarian.get(OVERDUE)).body).toMatchObject({
      subject: 'Overdue library books',
      isCustom: false,
    });
  });

  test('a mistyped placeholder is named', async () => {
    const { admin } = await startLibrary(kind);
    const complaint = async (patch) => (await admin.patch(OVERDUE, patch)).body.detail;
    expect(await complaint({ body: '{nmae} {books}' })).toMatch(/^body: \{nmae\} is not one of/);
  });

  test('only an admin words the mail that carries a link', async () => {
    const library = await startLibrary(kind);
    const librarian = await library.member({ role: 'librarian' });
    const change = (who) =>
      who.patch('/notices/wording/password-reset/en', { body: 'Go to {link}' });
    expect(outcome(await change(librarian))).toBe('403 FORBIDDEN');
    expect(outcome(await change(library.admin))).toBe('200');
  });

  test('every built-in wording previews with all its placeholders filled', async () => {
    const { admin } = await startLibrary(kind);
    const { items } = (await admin.get('/notices/wording')).body;
    expect(items).toHaveLength(16);
    for (const wording of items) {
      const path = `/notices/wording/${wording.kind}/${wording.language}/preview`;
      const { status, body } = await admin.post(path, wording);
      expect(status).toBe(200);
      expect(body.subject + body.text).not.toMatch(/[{}]/);
      expect(/[가-힣]/.test(body.text)).toBe(wording.language === 'ko');
    }
  });
});
