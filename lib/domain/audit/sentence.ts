import { REFUSED } from './actions';
import { valueText } from './changes';
import { DEEDS, PAST_TENSES } from './deeds';

interface Told {
  actor: { name: string };
  action: string;
  subject: { name: string };
  details: Record<string, unknown>;
}

const REASONS: Record<string, string> = {
  forbidden: 'not allowed',
  not_found: 'it was not found',
  conflict: 'its state did not allow it',
  invalid_input: 'the input was not accepted',
  aws_refused: 'AWS refused',
};

const ATTEMPTS: Record<string, string> = {
  page: 'the page {page}',
  put_environment: 'a launch or an update',
};

const spaced = (name: string) => name.replaceAll(/[._]/g, ' ');

/** What follows the actor's name: the words before the subject and, if it is named, those after. */
export function predicateOf({ action, subject, details }: Told): string[] {
  const wording =
    DEEDS[action] ??
    (action.startsWith(REFUSED)
      ? refusalWording(action.slice(REFUSED.length), subject.name, details)
      : plainWording(action));
  // Split first, since a detail may hold an @.
  return wording
    .split('@')
    .map((part) =>
      part.replace(/\{(\w+)\}/g, (_, name: string) => valueText(details[name] ?? '…')),
    );
}

export function sentenceOf(entry: Told): string {
  return `${entry.actor.name} ${predicateOf(entry).join(entry.subject.name)}.`;
}

function plainWording(action: string): string {
  const [noun = '', verb = ''] = action.split('.');
  const past = PAST_TENSES[verb];
  return past ? `${past} the ${spaced(noun)} @` : `did “${spaced(action)}” on @`;
}

function refusalWording(attempt: string, subject: string, details: Told['details']): string {
  const what = ATTEMPTS[attempt] ?? `“${spaced(attempt).replace(/^put/, 'set')}”`;
  const reason = reasonOf(details);
  return `was refused ${what}${subject && ' on @'}${reason ? `: ${reason}` : ''}`;
}

function reasonOf({ code, hidden, guardrails }: Told['details']): string | undefined {
  if (guardrails) return 'a guardrail stopped it';
  return hidden ? 'it is hidden from them' : REASONS[String(code)];
}
