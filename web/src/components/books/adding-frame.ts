import { frameOf } from '../../ui/tabs.tsx';

/** The heading and tabs that the two ways of adding books share. */
export const AddingFrame = frameOf('books:addBooks', {
  '/titles/new': 'add-books:typeIn',
  '/titles/new/scan': 'add-books:scanIsbns',
});
