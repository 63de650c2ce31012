import { serve } from '../jobs/serve.ts';
import { takeBackup } from './take.ts';

serve(takeBackup);
