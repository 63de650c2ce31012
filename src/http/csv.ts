import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { CSV_TYPE } from '../../shared/api/schemas.ts';
import { csvText, type Pages } from '../files/write-csv.ts';

/** A download that asks for pages no faster than the caller takes them. */
export function csvDownload(reply: FastifyReply, fileName: string, pages: Pages) {
  reply.type(CSV_TYPE).header('content-disposition', `attachment; filename="${fileName}"`);
  return Readable.from(csvText(pages), { objectMode: false });
}
