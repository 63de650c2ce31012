import { frameOf } from '../../ui/tabs.tsx';

export const TransferFrame = frameOf('import-upload:title', {
  '/import': 'import-upload:import',
  '/import/export': 'import-upload:export',
});
