export const AUDIT_OUTCOMES = ['done', 'refused'] as const;
export type AuditOutcome = (typeof AUDIT_OUTCOMES)[number];

/** A refusal has an action of its own, so that a search for a deed never finds a mere attempt. */
export const REFUSED = 'refused.';

export function outcomeOf(action: string): AuditOutcome {
  return action.startsWith(REFUSED) ? 'refused' : 'done';
}

/** `refused.reveal_secret` for the endpoint `revealSecret`. */
export function refusalAction(endpointName: string): string {
  return REFUSED + endpointName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** `environment`, `environment.` and `environment.*` all find `environment.launch`. */
export function actionsMatching(typed: string, known: string[]): string[] {
  const asked = typed.toLowerCase();
  if (known.includes(asked)) return [asked];
  return known.filter((action) => action.startsWith(asked.replace(/\*$/, '')));
}
