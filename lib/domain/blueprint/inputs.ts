import type { Finding } from '@/lib/domain/finding';
import { NEW_KEY_PAIR } from '@/lib/domain/hosts/key-pair';
import { MASK } from '@/lib/domain/secrets';
import { closestName } from '@/lib/domain/spelling';
import { findViolation, itemsOf, type Violation } from '@/lib/domain/template/constraints';
import { MAX_PARAMETER_BYTES } from '@/lib/domain/template/limits';
import type { Parameter } from '@/lib/domain/template/parameters';
import { matchLinearly, type PatternMatcher } from '@/lib/domain/template/pattern';
import { entryOf } from '@/lib/domain/template/types';
import { counted } from '@/lib/domain/words';

type Scalar = string | number | boolean;
export type InputValue = Scalar | Scalar[];
/** Values by parameter name, as CloudFormation takes them. */
export type Inputs = Record<string, string>;

const MAX_LISTED_CHOICES = 12;
/** Each is compared with every parameter, to find what was meant. */
const MAX_UNKNOWN_INPUTS = 50;

const ID_PREFIXES: Record<string, string> = {
  'AWS::EC2::Image::Id': 'ami-',
  'AWS::EC2::Instance::Id': 'i-',
  'AWS::EC2::SecurityGroup::Id': 'sg-',
  'AWS::EC2::Subnet::Id': 'subnet-',
  'AWS::EC2::Volume::Id': 'vol-',
  'AWS::EC2::VPC::Id': 'vpc-',
};

/** Tidies and checks a launch's inputs. The form runs this as people type, and the server again. */
export function checkInputs(
  parameters: readonly Parameter[],
  given: Readonly<Record<string, InputValue>>,
  matches: PatternMatcher = matchLinearly,
): { inputs: Inputs; findings: Finding[] } {
  const checked = parameters.map((parameter) => ({
    name: parameter.name,
    ...checkInput(parameter, entryOf(given, parameter.name), matches),
  }));
  const unknown = Object.keys(given).filter((name) => !parameters.some((p) => p.name === name));
  return {
    inputs: Object.fromEntries(
      checked.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])),
    ),
    findings: [
      ...unknown.slice(0, MAX_UNKNOWN_INPUTS).map((name) => unknownInput(name, parameters)),
      ...checked.flatMap(({ finding }) => finding ?? []),
    ],
  };
}

/** Checks one input. An absent one leaves the default for AWS to apply. */
export function checkInput(
  parameter: Parameter,
  given: InputValue | undefined,
  matches: PatternMatcher = matchLinearly,
): { value?: string; finding?: Finding } {
  const refuse = (code: string, rule: string) => ({
    finding: {
      severity: 'error' as const,
      code: `input_${code}`,
      input: parameter.name,
      message: `${parameter.label} ${rule}`,
    },
  });
  if (given === undefined) return parameter.required ? refuse('required', 'is required.') : {};
  if (parameter.secret && given === MASK) {
    return refuse('masked', `needs its real value: ${MASK} is only how secrets read back.`);
  }
  if (Array.isArray(given) && !parameter.list)
    return refuse('type', 'takes one value, not a list.');
  if (Array.isArray(given) && given.some((item) => String(item).includes(','))) {
    return refuse('type', 'cannot have a comma inside an item: AWS would split it there.');
  }

  if (parameter.keyPair && String(given).trim() === NEW_KEY_PAIR) return { value: NEW_KEY_PAIR };

  const value = tidy(parameter, String(given), matches);
  if (value === '' && parameter.itemType !== 'String' && parameter.default !== '') {
    return refuse('required', 'is required.');
  }
  const violation = findViolation(parameter, value, matches);
  if (violation) return refuse(violation.constraint, describeViolation(parameter, violation));

  const prefix = entryOf(ID_PREFIXES, parameter.itemType);
  if (prefix && value && !itemsOf(parameter, value).every((item) => item.startsWith(prefix))) {
    const what = parameter.list ? 'a list of ids that start' : 'an id that starts';
    return refuse('id', `must be ${what} with ${prefix}.`);
  }
  return { value };
}

/** Undoes what typing and pasting add, wherever that cannot change what was meant. */
function tidy(parameter: Parameter, typed: string, matches: PatternMatcher): string {
  if (parameter.list) {
    const items = typed
      .trim()
      .replace(/,$/, '')
      .split(/,\s*|\r?\n/);
    return items.map((item) => chosenValue(parameter, item.trim())).join(',');
  }
  if (parameter.secret && parameter.type === 'String') return typed;
  // A spreadsheet writes 3.0, and a shell reads 03 as octal.
  if (parameter.whole && /^[+-]?\d{1,15}(\.0{0,2})?$/.test(typed.trim()))
    return String(Number(typed));
  // Free text keeps its spaces, unless the template forbids them.
  const keptAsTyped = parameter.type === 'String' && !findViolation(parameter, typed, matches);
  return keptAsTyped ? typed : chosenValue(parameter, typed.trim());
}

/** The allowed value that some text stands for, or else that text. */
export function chosenValue({ choices = [] }: Parameter, text: string): string {
  if (choices.some(({ value }) => value === text)) return text;
  const [choice, another] = choices.filter(({ value, label }) =>
    [value.toLowerCase(), label.toLowerCase()].includes(text.toLowerCase()),
  );
  return choice && !another ? choice.value : text;
}

/** Never repeats the value, which may be a secret. */
export function describeViolation(parameter: Parameter, violation: Violation): string {
  const rule = `${parameter.list ? 'has an item that breaks a rule: each ' : ''}must ${ruleOf(parameter, violation)}.`;
  const explanation = parameter.constraintDescription?.replace(/^./, (c) => c.toUpperCase());
  return explanation && violation.constraint !== 'size' ? `${rule} ${explanation}` : rule;
}

function ruleOf(parameter: Parameter, { constraint, item }: Violation): string {
  switch (constraint) {
    case 'size':
      return `be at most ${MAX_PARAMETER_BYTES} bytes long`;
    case 'number':
      return /\d[,\s']\d/.test(item)
        ? 'be a number without separators, with a point for decimals, such as 1200 or 1.5'
        : 'be a number';
    case 'whole':
      return 'be a whole number';
    case 'allowed_values':
      return `be one of ${listChoices(parameter)}`;
    case 'min_value':
      return `be at least ${parameter.minValue}`;
    case 'max_value':
      return `be at most ${parameter.maxValue}`;
    case 'min_length':
      return `have at least ${counted(parameter.minLength ?? 0, 'character')}`;
    case 'max_length':
      return `have at most ${counted(parameter.maxLength ?? 0, 'character')}`;
    case 'pattern':
      return `match the pattern ${parameter.pattern}`;
  }
}

function listChoices({ choices = [] }: Parameter): string {
  const listed = choices.slice(0, MAX_LISTED_CHOICES).map(({ label }) => label || '(empty)');
  const more = choices.length - listed.length;
  return listed.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function unknownInput(name: string, parameters: readonly Parameter[]): Finding {
  const names = parameters.map((parameter) => parameter.name);
  // The form shows labels, so people who have seen it may write those.
  const label = closestName(
    name,
    parameters.map((parameter) => parameter.label),
  );
  const meant = closestName(name, names) ?? parameters.find((each) => each.label === label)?.name;
  const advice = meant ? `Did you mean ${meant}?` : `It takes ${names.join(', ') || 'no inputs'}.`;
  return {
    severity: 'error',
    code: 'input_unknown',
    input: name,
    message: `The blueprint has no input called ${name}. ${advice}`,
    suggestion: meant,
  };
}
