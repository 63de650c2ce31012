/** Mail about a member's books. */
export const NOTICE_KINDS = ['due-soon', 'overdue', 'hold-ready', 'taken-over'] as const;

/** Mail that carries a link into an account. */
export const LINK_KINDS = ['sign-in', 'password-reset', 'join', 'confirm-email'] as const;

export const MAIL_KINDS = [...NOTICE_KINDS, ...LINK_KINDS] as const;
