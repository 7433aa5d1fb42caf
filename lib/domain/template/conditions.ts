import { argumentsOf, callOf, type Call } from './calls';
import { EvaluationError, ifDecided, templateFault, UndecidedError } from './evaluation';
import type { Evaluation } from './evaluation';
import { branchOf, conditionNameOf } from './intrinsics';
import { asList, entryOf, isMap, type TemplateValue } from './types';

type Predicate = (call: Call, run: Evaluation) => boolean;

/** The functions of Conditions, and those that only Rules may use. */
const PREDICATES: Readonly<Record<string, Predicate>> = {
  'Fn::And': (call, run) => !someOperandIs(false, call, run),
  'Fn::Or': (call, run) => someOperandIs(true, call, run),
  'Fn::Not': (call, run) => !run.test(argumentsOf(call, 1)[0]),
  'Fn::If': (call, run) => run.test(branchOf(call, run)),
  'Fn::Equals'(call, run) {
    const [left, right] = argumentsOf(call, 2).map((side) => run.evaluate(side) ?? '');
    return JSON.stringify(left) === JSON.stringify(right);
  },
  'Fn::Contains'(call, run) {
    const [list, wanted] = listsOf(call, run);
    return isSubset(wanted, list);
  },
  'Fn::EachMemberEquals': (call, run) => isSubset(...listsOf(call, run)),
  'Fn::EachMemberIn': (call, run) => isSubset(...listsOf(call, run)),
};

export function truthOf(expression: TemplateValue | undefined, run: Evaluation): boolean {
  if (isMap(expression) && 'Condition' in expression) {
    return run.holds(conditionNameOf(expression.Condition));
  }
  const call = callOf(expression);
  const predicate = call && entryOf(PREDICATES, call.name);
  if (call && predicate) return predicate(call, run);

  const value = run.evaluate(expression);
  if (value === 'true' || value === 'false') return value === 'true';
  throw new EvaluationError(
    'Template format error: Conditions can only be boolean operations on parameters and other conditions',
  );
}

/** One operand can settle the matter even when others are undecided. */
function someOperandIs(wanted: boolean, { name, argument }: Call, run: Evaluation): boolean {
  if (!Array.isArray(argument) || argument.length === 0) {
    throw templateFault(`${name} requires a list of conditions`);
  }
  const truths = argument.map((operand) => ifDecided(() => run.test(operand)));
  if (truths.includes(wanted)) return true;
  if (truths.includes(undefined)) throw new UndecidedError(`An operand of ${name} is undecided.`);
  return false;
}

function listsOf(call: Call, run: Evaluation): [TemplateValue[], TemplateValue[]] {
  const [left, right] = argumentsOf(call, 2);
  return [asList(run.evaluate(left)), asList(run.evaluate(right))];
}

function isSubset(members: TemplateValue[], list: TemplateValue[]): boolean {
  const known = new Set(list);
  return members.every((member) => known.has(member));
}
