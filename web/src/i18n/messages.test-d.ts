// Never run. `npm run typecheck` fails if a line that is marked as wrong is accepted.
import { t } from './messages.ts';

t('common:overdue', { count: 2 });
// @ts-expect-error: no such message
t('common:overdone');
// @ts-expect-error: the parameter is missing
t('common:overdue');
// @ts-expect-error: the parameter has another name
t('common:overdue', { days: 2 });
// @ts-expect-error: a count is a number
t('common:overdue', { count: '2' });
