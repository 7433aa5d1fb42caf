import type { Command } from 'commander';
import { allChoices } from '@/lib/client/choices';
import {
  putEnvironmentSchema,
  type EnvironmentDetail,
  type PutEnvironment,
} from '@/lib/contracts/environments';
import { LOCAL_TARGET } from '@/lib/contracts/targets';
import { canRelaunch, isWaiting } from '@/lib/domain/lifecycle/status';
import { isEnvironmentId, isValidName, NAME_RULE, normalizeName } from '@/lib/domain/names';
import { MASK } from '@/lib/domain/secrets';
import { closestName } from '@/lib/domain/spelling';
import { ifFound, refusal } from '../problems';
import { canAsk } from '../prompts';
import type { Portal } from '../remote';
import { completeInputs, inputsInFile } from './inputs';
import type { GivenInputs } from './given-inputs';
import type { RequestOptions } from './options';
import { catalogSource, fileSource, type Source, type Subject } from './source';
import { offerTemplateBucket } from './template-bucket';
import { timingOf, type TimingOptions } from './timing';

/** What is wanted of an environment, by a command's options or by an entry of a file. */
export interface Wish extends Partial<Omit<PutEnvironment, 'inputs' | 'repeat'>>, TimingOptions {
  template?: string;
  inputs: GivenInputs;
  generate?: string[];
}

type Body = Omit<PutEnvironment, 'repeat'> & TimingOptions;

export interface Prepared {
  /** Serves for a PUT and for a preview. */
  request: { params: { ref: string }; body: Body };
  /** The secrets that were made up. */
  generated: string[];
}

export async function findSubject({ api }: Portal, ref: string, target?: string): Promise<Subject> {
  const byId = isEnvironmentId(ref);
  if (!byId && !isValidName(ref)) {
    throw refusal('invalid_input', `${ref} cannot be an environment's name.`, [
      { severity: 'error', code: 'invalid_name', field: 'name', message: NAME_RULE },
    ]);
  }
  const reading = api.getEnvironment({ params: { ref } });
  const [caller, existing] = await Promise.all([api.getMe(), byId ? reading : ifFound(reading)]);
  return {
    name: existing?.name ?? ref,
    caller,
    target: normalizeName(target ?? existing?.target ?? LOCAL_TARGET),
    existing,
  };
}

/** The request that `up` or `plan` was asked for. */
export async function prepareFromOptions(portal: Portal, ref: string, command: Command) {
  const { parameters, input, reset = [], ...options } = command.opts<RequestOptions>();
  const subject = await findSubject(portal, ref, options.target);
  if (!subject.existing && !options.blueprint && !options.template)
    command.error(
      `error: you have no environment ${ref}, so give --blueprint <slug> or --template <file>`,
    );
  if (subject.existing && !options.template && !options.version)
    refuseUnknown(reset, subject.existing);
  const inputs = {
    ...(parameters === undefined ? {} : await inputsInFile(parameters)),
    ...input,
    ...Object.fromEntries(reset.map((name) => [name, null])),
  };
  return { subject, ...(await prepare(portal, subject, { ...options, inputs }, canAsk())) };
}

/** The portal takes a null for any name, so a slip would pass as a request for nothing. */
function refuseUnknown(reset: string[], { parameters }: EnvironmentDetail): void {
  const names = parameters.map(({ name }) => name);
  const input = reset.find((typed) => !names.includes(typed));
  if (input === undefined) return;
  const suggestion = closestName(input, names);
  const advice = suggestion
    ? `Did you mean ${suggestion}?`
    : `It has ${names.join(', ') || 'none'}.`;
  const message = `The environment has no input called ${input}. ${advice}`;
  throw refusal('invalid_input', message, [
    { severity: 'error', code: 'input_unknown', input, message, suggestion },
  ]);
}

/** Everything that can be checked is checked before the first thing is created. */
export async function prepare(
  portal: Portal,
  subject: Subject,
  wish: Wish,
  mayAsk: boolean,
): Promise<Prepared> {
  const { api } = portal;
  const { name, caller, existing } = subject;
  const { preset, inputs, ttl, rollback, simulateFailure, simulateStall, allowReplacement } = wish;
  const slug = normalizeName(wish.blueprint ?? existing?.blueprint.slug ?? '');
  const version = wish.version ?? impliedVersion(subject, wish);
  const body: Body = {
    ...timingOf(wish),
    ...{ preset, inputs, ttl, rollback, simulateFailure, simulateStall, allowReplacement, version },
    blueprint: slug,
    target: subject.target,
    reason: wish.reason,
  };
  const request = { params: { ref: existing?.id ?? name }, body };
  const isUpdate = existing !== undefined && !canRelaunch(existing);
  const staysOnVersion =
    isUpdate &&
    !wish.template &&
    slug === existing.blueprint.slug &&
    (version ?? existing.blueprint.version) === existing.blueprint.version;
  // There is nothing to ask for, and the caller may not be able to read that version.
  const isGiven = (input: string) =>
    existing?.parameters.some(({ name, given }) => name === input && given) &&
    !Object.hasOwn(inputs, input);
  const needsNoForm =
    !wish.generate || (!existing?.blueprint.visible && wish.generate.every(isGiven));
  if (staysOnVersion && needsNoForm) return { request, generated: [] };

  const source =
    wish.template === undefined
      ? await catalogSource(api, slug, version, subject)
      : await fileSource(api, wish.template, subject);
  const target = await api.getTarget({ params: { name: subject.target } });
  body.blueprint = source.slug;
  // The portal is bound to refuse these, so it gets to say why at once.
  if (!putEnvironmentSchema.safeParse(body).success || source.closed || !canServe(subject, source))
    return { request, generated: [] };

  const completed = await completeInputs(source.form, {
    ...{ preset, mayAsk, isUpdate },
    given: inputs,
    kept: isUpdate ? valuesInForce(existing) : (existing?.inputs ?? {}),
    generate: wish.generate ?? [],
    choicesFor: async (input, inputs) =>
      allChoices(api, source.slug, {
        ...{ input, inputs, name, preset, target: target.name },
        version: await source.save(),
      }),
  });
  body.inputs = completed.inputs;
  if (source.largeTemplate && !target.takesLargeTemplates)
    await offerTemplateBucket(portal, caller, target, mayAsk);
  body.version = (await source.save()) ?? version;
  return { request, generated: completed.generated };
}

/** Without this, a relaunch from a file would take whichever file was saved last, as by `plan`. */
function impliedVersion({ existing }: Subject, { blueprint, template }: Wish): number | undefined {
  if (existing && !template && isWaiting(existing.status)) return existing.blueprint.version;
  if (!existing || blueprint || template || !canRelaunch(existing)) return undefined;
  return existing.blueprint.published ? undefined : existing.blueprint.version;
}

/** An update also keeps a default that the new version no longer has, unless it is a secret's. */
function valuesInForce({ parameters, inputs }: EnvironmentDetail) {
  const known = parameters.filter(({ value }) => value !== MASK);
  return { ...Object.fromEntries(known.map(({ name, value }) => [name, value])), ...inputs };
}

function canServe({ existing, target }: Subject, { slug }: Source): boolean {
  if (!existing) return true;
  const isSameKind =
    (existing.adopted || existing.blueprint.slug === slug) && existing.target === target;
  return isSameKind && !existing.status.startsWith('delet');
}
