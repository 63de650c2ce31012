import type { ProblemCode } from '../../shared/api/import-problems.ts';
import { MESSAGES } from '../../shared/api/import-problems.ts';

export interface RowProblem {
  code: ProblemCode;
  value: string;
}

const MAX_VALUE_LENGTH = 80;

export const problem = (code: ProblemCode, value = ''): RowProblem => ({
  code,
  value:
    value.length > MAX_VALUE_LENGTH
      ? `${[...value.slice(0, MAX_VALUE_LENGTH)].slice(0, -1).join('')}…`
      : value,
});

export const describeProblem = ({ code, value }: RowProblem) =>
  MESSAGES[code].replace('{}', () => value);
