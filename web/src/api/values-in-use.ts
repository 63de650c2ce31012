import type { FilterChoices } from '../../../shared/api/title-search.ts';
import { get } from './calls.ts';
import { useRead } from './reads.ts';

const NONE: FilterChoices = { languages: [], types: [], locations: [] };

/** The languages, types and locations that the catalogue uses. */
export const useValuesInUse = () => useRead(get('/titles/filters')).data ?? NONE;
