import { entryOf } from '@/lib/domain/template/types';
import { AwsError } from '../errors';

export type Decision = 'allowed' | 'explicitDeny' | 'implicitDeny';

export interface AccessRequest {
  action: string;
  resource: string;
  /** By condition key. */
  context: Record<string, string>;
}

type Fields = Record<string, unknown>;

export const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

/** `*` is any text and `?` any character. It goes back only to the last `*`, so no pattern is slow. */
function isLike(text: string, pattern: string): boolean {
  let at = 0;
  let next = 0;
  let star = -1;
  let mark = 0;
  while (at < text.length) {
    if (pattern[next] === '*') [star, mark] = [next++, at];
    else if (pattern[next] === '?' || pattern[next] === text[at]) [at, next] = [at + 1, next + 1];
    else if (star >= 0) [next, at] = [star + 1, ++mark];
    else return false;
  }
  return /^\**$/.test(pattern.slice(next));
}

const isSame = (text: string, wanted: string) => text === wanted;
const OPERATORS: Record<string, typeof isLike> = {
  StringEquals: isSame,
  StringLike: isLike,
  ArnEquals: isLike,
  ArnLike: isLike,
  Bool: isSame,
};

function holds(operator: string, wanted: unknown, given: string | undefined): boolean {
  const compare = entryOf(OPERATORS, operator.replace(/Not|IfExists$/g, ''));
  if (!compare) {
    const message = `The simulator does not evaluate the condition operator ${operator}.`;
    throw new AwsError('InvalidInput', message);
  }
  if (given === undefined && operator.endsWith('IfExists')) return true;
  const isMatch = given !== undefined && listOf(wanted).some((each) => compare(given, `${each}`));
  return isMatch !== operator.includes('Not');
}

function applies(statement: Fields, { action, resource, context }: AccessRequest): boolean {
  const names = (field: string, matches: (pattern: string) => boolean) =>
    field in statement
      ? listOf(statement[field]).map(String).some(matches)
      : !listOf(statement[`Not${field}`]).map(String).some(matches);
  const given = (key: string) =>
    Object.entries(context).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
  return (
    names('Action', (pattern) => isLike(action.toLowerCase(), pattern.toLowerCase())) &&
    names('Resource', (pattern) => isLike(resource, pattern)) &&
    Object.entries(fieldsOf(statement.Condition)).every(([operator, keys]) =>
      Object.entries(fieldsOf(keys)).every(([key, wanted]) => holds(operator, wanted, given(key))),
    )
  );
}

/** What a set of policy documents says of one request. */
export function decide(documents: unknown[], request: AccessRequest): Decision {
  const effects = documents
    .flatMap((document) => listOf(fieldsOf(document).Statement).map(fieldsOf))
    .filter((statement) => applies(statement, request))
    .map(({ Effect }) => Effect);
  if (effects.includes('Deny')) return 'explicitDeny';
  return effects.includes('Allow') ? 'allowed' : 'implicitDeny';
}
