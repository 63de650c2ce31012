const REFUSED = (problem) => ({ state: 'needs-attention', error: { reason: 'refused', problem } });

/** What the server may say to a scan, as the desk's outbox holds it. */
export const answers = {
  none: { state: 'pending' },
  sent: (data, status = 200) => ({ state: 'sent', result: { status, data } }),
  refused: REFUSED,
  alreadyHas: (loan) => REFUSED({ code: 'LOAN_CONFLICT', isOwn: true, loan }),
  expired: { state: 'needs-attention', error: { reason: 'expired' } },
};

export const deskEntry = (kind, body, answer, more = {}) => ({
  id: 1,
  addedAt: 0,
  meta: { kind, body, label: body.barcode },
  ...answer,
  ...more,
});
