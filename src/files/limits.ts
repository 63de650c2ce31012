import { MB } from '../../shared/api/imports.ts';

/** A million rows of a wide export come to about 350 MB. */
export const MAX_FILE_BYTES = 1024 * MB;

export const MAX_UNZIPPED_BYTES = 1024 * MB;
/** Real sheets shrink 10 to 30 times. Small parts may shrink more, and do no harm. */
export const MAX_ZIP_RATIO = 200;
export const HARMLESS_UNZIPPED_BYTES = 8 * MB;
export const MAX_ZIP_ENTRIES = 5_000;
/** A workbook's shared texts are the one part that must be kept whole. */
export const MAX_SHARED_TEXT_BYTES = 128 * MB;
/** One row or MARC record. MARC21 itself stops at 99,999 bytes. */
export const MAX_RECORD_BYTES = MB;
/** A record that an export has split: a title with over 100,000 copies. */
export const MAX_JOINED_RECORD_BYTES = 16 * MB;
export const MAX_RECORDS = 5_000_000;
export const MAX_COLUMNS = 1_000;
export const MAX_MERGES = 1_000_000;
export const MAX_XML_DEPTH = 32;
/** Schools own hundreds of one textbook; a larger number is a price or a year in the wrong column. */
export const MAX_COPIES = 1_000;

export const megabytes = (bytes: number) => Math.round(bytes / MB);
