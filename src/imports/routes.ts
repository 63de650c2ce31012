import { Type } from '@sinclair/typebox';
import type { Db } from '../db/db.ts';
import { IMPORT_KINDS } from '../db/tables/transfer.ts';
import { MAX_UPLOAD_BYTES } from '../files/limits.ts';
import type { Api } from '../http/api.ts';
import { assertUnchanged } from '../http/editing.ts';
import { createdFor, noContent, resource } from '../http/responses.ts';
import { ById, Created, Id, OneOf } from '../http/schemas.ts';
import { importInBackground } from './background.ts';
import { importReadRoutes } from './read-routes.ts';
import { Import, ImportOptions } from './schemas.ts';
import { changeOptions, discard, startImport, startUndo } from './stages.ts';
import { addImport, type ImportRow, lockImport, showImport } from './store.ts';
import { storeUpload } from './uploads.ts';

const AT_A_STAGE = {
  access: 'staff',
  params: ById,
  responses: { 200: Import },
  refusals: ['IMPORT_NOT_FOUND', 'IMPORT_STATUS_WRONG'],
} as const;

export function importRoutes(api: Api) {
  const background = importInBackground(api.services);
  importReadRoutes(api);

  /** The woken task waits for this lock, and so sees what the transaction commits. */
  async function handOver(tx: Db, change: () => Promise<ImportRow>) {
    await tx.lockName('imports');
    const row = await change();
    background.wake();
    return showImport(row);
  }

  const advance = async (tx: Db, id: number, change: (row: ImportRow) => Promise<ImportRow>) =>
    resource(await handOver(tx, async () => change(await lockImport(tx, id))));

  api.write(
    {
      route: 'POST /imports',
      access: 'staff',
      summary: 'Upload a file and start its preview; nothing is imported yet',
      query: Type.Object({
        kind: OneOf(IMPORT_KINDS),
        name: Type.Optional(Type.String({ maxLength: 255 })),
        encoding: ImportOptions.properties.encoding,
      }),
      uploadBytes: MAX_UPLOAD_BYTES,
      responses: { 201: Created },
      refusals: [
        'FORMAT_UNSUPPORTED',
        'FILE_EMPTY',
        'FILE_DAMAGED',
        'FILE_UNSAFE',
        'ENCODING_WRONG',
      ],
    },
    async (tx, call, upload: string) => {
      const { kind, name = '', encoding } = call.query;
      const file = { kind, file_name: name, upload };
      const shown = await handOver(tx, () => addImport(tx, file, { encoding }, call.now));
      return createdFor(call, '/imports', shown.id, () => shown);
    },
    async ({ body, query, now }) => {
      const { refuseUnreadable } = await import('../files/first-look.ts');
      await refuseUnreadable(body, query.encoding);
      return storeUpload(api.services.database, body, now);
    },
  );

  api.write(
    {
      ...AT_A_STAGE,
      route: 'PUT /imports/:id/options',
      summary: 'Correct the guesses or answer the questions, and preview again',
      body: ImportOptions,
    },
    (tx, { params, body }) => advance(tx, params.id, (row) => changeOptions(tx, row, body)),
  );

  api.write(
    {
      ...AT_A_STAGE,
      route: 'POST /imports/:id/start',
      summary: 'Import what the preview showed',
      body: Type.Object({
        retire: Type.Optional(Type.Array(Id, { description: 'Absent members to retire' })),
      }),
    },
    (tx, { params, body, now }) =>
      advance(tx, params.id, (row) => startImport(tx, row, body.retire ?? [], now)),
  );

  api.write(
    {
      ...AT_A_STAGE,
      route: 'POST /imports/:id/undo',
      summary: 'Stop an import and take back what it did',
    },
    (tx, { params, now }) => advance(tx, params.id, (row) => startUndo(tx, row, now)),
  );

  api.write(
    {
      ...AT_A_STAGE,
      route: 'DELETE /imports/:id',
      summary: 'Discard an import that was never started',
      responses: { 204: null },
      refusals: [...AT_A_STAGE.refusals, 'PRECONDITION_FAILED'],
    },
    async (tx, call) => {
      const row = await lockImport(tx, call.params.id);
      assertUnchanged(call, showImport(row));
      await discard(tx, row);
      return noContent();
    },
  );
}
