import { serve } from '../jobs/serve.ts';
import { restoreBackup } from './restore.ts';

serve(restoreBackup);
