import {
  describeRowProblem,
  type ProblemCode,
  type RowProblem,
} from '../../../shared/api/import-problems.ts';
import type { Db } from '../../db/db.ts';
import { english } from '../../i18n/translator.ts';

export const selectProblems = (db: Db, importId: number) =>
  db
    .selectFrom('import_problems')
    .select(['id', 'row_number as row', 'result', 'code', 'value'])
    .where('import_id', '=', importId)
    .$narrowType<{ code: ProblemCode }>();

export const withMessage = <Found extends RowProblem>(found: Found) => ({
  ...found,
  message: describeRowProblem(english(), found),
});

export const selectPeople = (db: Db) =>
  db
    .selectFrom('members')
    .select(['id', 'card', 'name', 'grade', 'group_name as group', 'number'])
    .where('erased_at', 'is', null);

export const selectAbsent = (db: Db, importId: number) =>
  selectPeople(db)
    .innerJoin('import_absentees', 'import_absentees.member_id', 'members.id')
    .where('import_id', '=', importId);
