import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { see, withBrowser } from './browsing.ts';
import { scan, startSmallLibrary, verdict } from './small-library.ts';

/** Runs in the page. Replaces the problem of the one refused scan in the desk's outbox. */
function storeProblem(problem) {
  return new Promise((resolve) => {
    indexedDB.open('lendonce-outbox').onsuccess = ({ target: { result: database } }) => {
      const transaction = database.transaction('entries', 'readwrite');
      transaction.oncomplete = () => resolve();
      transaction.objectStore('entries').openCursor().onsuccess = ({ target: { result: row } }) =>
        row.update({ ...row.value, error: { ...row.value.error, code: problem.code, problem } });
    };
  });
}

describeInBrowser('a refusal that a browser stored with neither a rule nor parameters', () => {
  const open = withBrowser();

  test('is put into words from its code, and by its detail only where the code says too little', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const page = await open(library, '/desk', { as: library.admin, language: 'ko' });
    await scan(page, 'M1', 'B1');
    await see(verdict(page), '대출 불가');

    const tooLong = 'barcode must NOT have more than 64 characters';
    for (const [problem, shown] of [
      [{ code: 'MEMBER_BLOCKED', detail: 'This member is blocked.' }, '이용이 정지된 회원입니다.'],
      [{ code: 'VALIDATION_FAILED', field: 'barcode', detail: tooLong }, tooLong],
      [{ code: 'NO_LONGER_KNOWN', detail: 'It was refused.' }, 'It was refused.'],
    ]) {
      await page.evaluate(storeProblem, problem);
      await page.goto('/app/desk/resolve');
      const row = page.getByRole('listitem').filter({ hasText: 'Human Acts' });
      expect((await row.innerText()).split('\n')).toContain(shown);
    }
  });

  test('goes to the staff when the browser has no note that it was seen', async () => {
    const library = await startSmallLibrary();
    await library.lend('M2', 'B1');
    const page = await open(library, '/desk', { as: library.helper });
    await scan(page, 'M1', 'B1');
    await page.getByRole('button', { name: 'Lend anyway' }).waitFor();
    await page.evaluate(storeProblem, { code: 'MEMBER_BLOCKED', detail: 'Blocked.' });
    await page.evaluate(() => localStorage.clear());
    await page.goto('/app/desk/resolve');
    await see(page, 'Passed on to staff');
    expect((await library.admin.get('/desk/refusals')).body.items).toMatchObject([
      { title: 'Human Acts', memberName: 'Ada Sample', reasons: ['MEMBER_BLOCKED'] },
    ]);
  });
});
