import type { ProblemCode, RowProblem } from '../../shared/api/import-problems.ts';

export type { RowProblem };

const MAX_VALUE_LENGTH = 80;

export const rowProblem = (code: ProblemCode, value = ''): RowProblem => ({
  code,
  value:
    value.length > MAX_VALUE_LENGTH
      ? `${[...value.slice(0, MAX_VALUE_LENGTH)].slice(0, -1).join('')}…`
      : value,
});
