import { Problem } from '../errors/problem.ts';

type UnreadableCode =
  | 'FILE_EMPTY'
  | 'FILE_TOO_LARGE'
  | 'FILE_DAMAGED'
  | 'FILE_UNSAFE'
  | 'FORMAT_UNSUPPORTED'
  | 'ENCODING_WRONG'
  | 'COLUMNS_UNKNOWN'
  | 'IMPORT_INTERRUPTED';

/** A fault of the file as a whole. The message is for the person who brought it. */
export class UnreadableFile extends Problem {
  override name = 'UnreadableFile';

  constructor(code: UnreadableCode, detail: string, options?: ErrorOptions) {
    super({ code, detail });
    this.cause = options?.cause;
  }
}
