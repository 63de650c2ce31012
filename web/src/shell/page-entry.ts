import type { Icon } from '@tabler/icons-react';
import type { ComponentType } from 'react';
import type { Access } from '../../../shared/api/access.ts';
import type { Messages } from '../../../shared/messages.d.ts';

/** `own` is not in the sidebar, where the person's name leads to their account. */
type Section = 'lending' | 'collection' | 'manage' | 'reading' | 'own';

type PageName = keyof Messages['shell']['pages'];

export interface PageEntry {
  /** Under `/app`, in wouter's notation. The first entry that matches wins. */
  path: string;
  /** `reader` is a member or, where the catalogue is public, anyone. */
  access: Access | 'reader';
  /** The page's script is fetched when it is first opened. */
  load: () => Promise<{ default: ComponentType }>;
  /** Shown without the navigation. */
  isBare?: boolean;
  /** Its line in the navigation, which stays lit on the paths below it. */
  link?: { section: Section; icon: Icon; label: PageName };
}

/** Makes the entries of one section of the navigation. */
export const pagesOf =
  (section: Section, access: PageEntry['access'] = 'staff') =>
  (path: string, load: PageEntry['load'], link?: [icon: Icon, label: PageName]): PageEntry => ({
    path,
    access,
    load,
    link: link && { section, icon: link[0], label: link[1] },
  });
