import { CSV_TYPE } from '../http/csv.ts';
import { invalid } from '../http/problem.ts';

export const EXPORTED = ['catalogue', 'members', 'loans', 'holds'] as const;

export const EXPORT_FORMATS = {
  csv: { extension: 'csv', type: CSV_TYPE },
  marc: { extension: 'mrc', type: 'application/marc' },
  marcxml: { extension: 'xml', type: 'application/marcxml+xml' },
};

export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as (keyof typeof EXPORT_FORMATS)[];

export interface Export {
  what: (typeof EXPORTED)[number];
  format: keyof typeof EXPORT_FORMATS;
}

export function checkExport({ what, format }: Export) {
  if (format !== 'csv' && what !== 'catalogue') throw invalid('format', `must be csv for ${what}`);
}

export const fileNameOf = ({ what, format }: Export) =>
  `${what}.${EXPORT_FORMATS[format].extension}`;
