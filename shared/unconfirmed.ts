/** The reason with which a desk tells staff of a scan that may or may not have been recorded. */
export const UNCONFIRMED = 'UNCONFIRMED';
