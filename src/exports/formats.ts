import { EXPORT_FORMATS, type EXPORTED } from '../../shared/api/exports.ts';
import { invalid } from '../errors/problem.ts';

export interface Export {
  what: (typeof EXPORTED)[number];
  format: keyof typeof EXPORT_FORMATS;
  /** The library's code, for MARC. */
  branch?: string | undefined;
}

export function checkExport({ what, format }: Export) {
  if (format !== 'csv' && what !== 'catalogue') throw invalid('format', 'csvOnly');
}

export const fileNameOf = ({ what, format }: Export) =>
  `${what}.${EXPORT_FORMATS[format].extension}`;
