export const ROLES = ['member', 'helper', 'librarian', 'admin'] as const;

export type Role = (typeof ROLES)[number];

export interface Actor {
  id: number;
  /** A kiosk is a browser that a member of staff, `id`, has left to the readers. */
  role: Role | 'kiosk';
}

export const ROLES_BY_ACCESS = {
  member: ['member', 'helper', 'librarian', 'admin'],
  desk: ['helper', 'librarian', 'admin'],
  staff: ['librarian', 'admin'],
  admin: ['admin'],
  kiosk: ['kiosk'],
  'signed-in': ['kiosk', 'member', 'helper', 'librarian', 'admin'],
} as const satisfies Record<string, Actor['role'][]>;

export type SignedInAccess = keyof typeof ROLES_BY_ACCESS;
export type Access = SignedInAccess | 'anyone';

export const hasAccess = ({ role }: Pick<Actor, 'role'>, access: SignedInAccess) =>
  (ROLES_BY_ACCESS[access] as readonly string[]).includes(role);

export const isStaff = (actor: Pick<Actor, 'role'>) => hasAccess(actor, 'staff');
