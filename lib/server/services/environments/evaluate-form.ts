import type { PutEnvironment } from '@/lib/contracts/environments';
import { inputsInForce } from '@/lib/domain/blueprint/compile';
import { ruledParameters } from '@/lib/domain/blueprint/input-rules';
import { resolveInputs } from '@/lib/domain/blueprint/resolve-inputs';
import { Environment } from '@/lib/domain/checks/model/environment';
import { isBlocking } from '@/lib/domain/finding';
import { timeLimitedMatcher } from '@/lib/server/core/backtracking-pattern';
import { contentsOf } from '../blueprints/contents';
import type { Version } from '../blueprints/versions';
import type { Context } from '../context';
import { placeholdersFor, presetInputs, type Subject } from './blueprint-values';
import { placeOf } from './resolve-request';

/** A form asks while its inputs are still being typed, so one that is missing or at fault only counts as not known. AWS is not called. */
export async function evaluateForm(
  context: Context,
  subject: Subject & { version: Version },
  { inputs: requested, preset }: Pick<PutEnvironment, 'inputs' | 'preset'>,
) {
  const { name, target, version } = subject;
  const contents = await contentsOf(context, version);
  const placeholders = await placeholdersFor(context.db, contents, subject);
  const { inputs, findings } = resolveInputs(
    ruledParameters(contents, target.name),
    { requested, preset: presetInputs(contents, preset), placeholders },
    timeLimitedMatcher(),
  );
  const faults = findings.filter(isBlocking);
  const values = inputsInForce(contents, inputs);
  for (const { input = '', code } of faults)
    if (code !== 'input_fixed' && code !== 'input_hidden') values.delete(input);
  return {
    faults,
    evaluated: new Environment(contents, values, placeOf(target, name), { facts: placeholders }),
  };
}
