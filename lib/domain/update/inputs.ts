import { valueInForce } from '../blueprint/compile';
import type { RuledParameter } from '../blueprint/input-rules';
import { checkInput, type Inputs } from '../blueprint/inputs';
import type { Finding } from '../finding';
import { MASK } from '../secrets';
import { entryOf } from '../template/types';

export type InputChange = {
  name: string;
  label: string;
  /** Null where that version has no such input. Secrets are masked. */
  before: string | null;
  after: string | null;
  /** What the new version has to do with it. */
  note: string | null;
};

/** One version's inputs: those that it has, and those that were given. */
export interface Side {
  version: number;
  parameters: readonly RuledParameter[];
  inputs: Inputs;
}

const named = ({ parameters }: Pick<Side, 'parameters'>, name: string) =>
  parameters.find((each) => each.name === name);

/**
 * The values that another version starts from. A default that has moved changes nothing by itself,
 * unless the version no longer allows the old one. What the blueprint sets comes from it afresh.
 */
export function carriedInputs(before: Side, parameters: readonly RuledParameter[]): Inputs {
  return Object.fromEntries(
    parameters.flatMap((parameter): [string, string][] => {
      const { name, fixed, hidden, secret } = parameter;
      const old = named(before, name);
      const given = entryOf(before.inputs, name);
      if (!old || fixed || (hidden && (!old.hidden || given === old.supplied))) return [];
      if (given !== undefined) return [[name, given]];
      // A secret's default is its author's, and would become the owner's to reveal.
      if (old.default === undefined || old.default === parameter.default || secret || old.secret)
        return [];
      return checkInput(parameter, old.default).finding ? [] : [[name, old.default]];
    }),
  );
}

export function changedInputs(before: Side, after: Side): string[] {
  const names = new Set([...after.parameters, ...before.parameters].map(({ name }) => name));
  return [...names].filter((name) => valueOn(before, name) !== valueOn(after, name));
}

function valueOn(side: Side, name: string): string | null {
  const parameter = named(side, name);
  return parameter ? valueInForce(parameter, side.inputs) : null;
}

/** Those that change, and those that stay although the version's default has moved. */
export function inputChanges(before: Side, after: Side): InputChange[] {
  const changed = changedInputs(before, after);
  const all = [...after.parameters, ...before.parameters.filter(({ name }) => !named(after, name))];
  return all.flatMap(({ name, label }) => {
    const old = named(before, name);
    const next = named(after, name);
    const shown = (side: Side) =>
      named(side, name) && (old?.secret || next?.secret) ? MASK : valueOn(side, name);
    const note =
      narrowingOf(name, before, after) ?? noteOn(old, next, after, changed.includes(name));
    return changed.includes(name) || note
      ? { name, label, before: shown(before), after: shown(after), note }
      : [];
  });
}

function narrowingOf(name: string, before: Side, after: Side): string | undefined {
  const old = named(before, name);
  const next = named(after, name);
  const value = valueOn(before, name);
  const isOpen = old && next && !old.secret && !next.secret && !next.fixed && !next.hidden;
  if (
    !isOpen ||
    value === null ||
    before.version === after.version ||
    !checkInput(next, value).finding
  )
    return undefined;
  const instead = valueOn(after, name) === next.default ? ', and this is its default' : '';
  return `Version ${after.version} does not allow its present value${instead}.`;
}

function noteOn(
  old: RuledParameter | undefined,
  next: RuledParameter | undefined,
  { version, inputs }: Side,
  isChanged: boolean,
): string | null {
  if (!next) return `Version ${version} no longer has it.`;
  if (!old) return `It is new in version ${version}.`;
  if (old.default === next.default) return null;
  if (next.fixed || next.hidden) return isChanged ? `Version ${version} sets it.` : null;
  if (next.default === undefined || next.secret) return null;
  if (valueInForce(next, inputs) === next.default)
    return isChanged ? `That is its default in version ${version}.` : null;
  return isChanged ? null : `It keeps its value, though its default is now "${next.default}".`;
}

/** Says what the other version has to do with a refused input. */
export function explainedByVersion(
  finding: Finding,
  before: Side,
  after: Omit<Side, 'inputs'>,
  requested: object,
): Finding {
  const name = finding.input ?? '';
  const old = named(before, name);
  const next = named(after, name);
  const told = (message: string) => ({ ...finding, message });
  if (old && !next) return told(`Version ${after.version} no longer has ${name}, so leave it out.`);
  if (!next || Object.hasOwn(requested, name)) return finding;
  if (!old) return told(`${finding.message} It is new in version ${after.version}.`);
  const value = old.secret ? 'Its present value' : `Its present value, "${valueOn(before, name)}",`;
  return told(`${finding.message} ${value} will not do in version ${after.version}.`);
}
