import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { BlueprintContents, TemplateFile } from '@/lib/domain/blueprint/files';
import type { Inputs } from '@/lib/domain/blueprint/inputs';
import { ifSound } from '@/lib/domain/checks/model/budget';
import type { Finding } from '@/lib/domain/finding';
import { composeTasks } from '@/lib/domain/hosts/compose-tasks';
import type { Task } from '@/lib/domain/hosts/task';
import { valuesOf } from '@/lib/domain/template/active-resources';
import { createEvaluator } from '@/lib/domain/template/evaluate';
import type { Value } from '@/lib/domain/template/evaluation';
import { byteLength, MAX_SECTION_ENTRIES, MAX_TEMPLATE_BYTES } from '@/lib/domain/template/limits';
import { parametersOf } from '@/lib/domain/template/parameters';
import type { Place } from '@/lib/domain/template/place';
import { asMap } from '@/lib/domain/template/types';
import type { Naming } from './append-name';
import { asJson } from './as-json';
import type { StackDeclaration } from './declarations';
import { Draft } from './draft';
import { expand, TooLarge, type Expansion } from './expand';
import { groupsOf } from './groups';
import { lookupsIn } from './lookups';
import { needsOf } from './order';
import { inputFact, knownText, type Facts, type Piece } from './pieces';
import { Setting } from './setting';
import { wireParameters } from './wiring';

/** `json` is the template's text, unless it is sent as its author wrote it. */
type Expanded = Expansion & { json?: string };

export interface ComposedStack extends Expanded {
  declaration: StackDeclaration;
  /** By parameter. */
  wires: ReadonlyMap<string, Piece[]>;
  /** The stacks that it waits for, by the names that pieces have for them. */
  needs: string[];
}

/** A blueprint for one set of facts: what `blueprint.yaml` makes of its templates. */
export interface Composition {
  contents: BlueprintContents;
  facts: Facts;
  stacks: ComposedStack[];
  tasks: Task<Piece[]>[];
  findings: Finding[];
  attributeUses: Setting['attributeUses'];
}

/** `inputs` have their defaults filled in. `others` are facts that are no inputs, by reference. */
export function factsOf(
  { form }: BlueprintContents,
  inputs: ReadonlyMap<string, string>,
  others: Inputs = {},
): Facts {
  const open = fieldsOf({ form }).filter(({ secret }) => !secret);
  const known = open.flatMap(({ name }) => {
    const value = inputs.get(name);
    return value === undefined ? [] : [[inputFact(name), value] as const];
  });
  return new Map([...Object.entries(others), ...known]);
}

/** Pure, and it never throws: what is at fault is among the findings. Facts may be missing. */
export function compose(contents: BlueprintContents, facts: Facts, place: Place): Composition {
  const setting = new Setting(contents, facts);
  for (const stack of contents.stacks) setting.groups.set(stack, groupsOf(setting, stack));
  const drafts = contents.stacks.map((stack) => new Draft(stack, facts));
  lookupsIn(setting);
  for (const draft of drafts) wireParameters(setting, draft);
  const tasks = composeTasks(setting, drafts);
  const expanded = drafts.map((draft) => ({ draft, ...withinQuotas(setting, draft, place) }));
  const needs = needsOf(setting, drafts);
  const stacks = expanded.map(({ draft, ...expansion }) => ({
    ...expansion,
    declaration: draft.stack,
    wires: draft.wires,
    needs: needs.get(draft) ?? [],
  }));
  const { findings, attributeUses } = setting;
  return { contents, facts, stacks, tasks, findings, attributeUses };
}

/** What `Ref` gives for each of a stack's parameters that is known by now, and is no secret. */
export function knownParameters(
  file: TemplateFile,
  wires: ComposedStack['wires'],
  facts: Facts,
): Map<string, Value> {
  const given = [...wires].flatMap(([name, pieces]) => {
    const text = knownText(pieces, facts);
    return text === undefined ? [] : [[name, text] as const];
  });
  const settled = parametersOf(file).filter(({ name }) => given.some(([each]) => each === name));
  return valuesOf(settled, Object.fromEntries(given));
}

function withinQuotas(setting: Setting, draft: Draft, place: Place): Expanded {
  const { stack } = draft;
  const [group] = (setting.groups.get(stack) ?? []).toSorted((a, b) => b.copies - a.copies);
  const refuse = (excess: string) =>
    setting.atKey(group?.at ?? stack.at, {
      code: 'manifest_count',
      message: `${stack.file.path} expands to more than the ${excess} that CloudFormation allows.`,
      suggestion: 'Ask for fewer copies, or split the stack',
      input: group?.input,
    });
  try {
    const expansion = expand(setting, draft, namingOf(setting, draft, place));
    const { file } = expansion;
    if (file === stack.file) return expansion;
    const json = asJson(file.root);
    if (byteLength(json) > MAX_TEMPLATE_BYTES) throw new TooLarge();
    for (const section of ['Parameters', 'Outputs'] as const) {
      const quota = MAX_SECTION_ENTRIES[section];
      if (Object.keys(asMap(file.root[section])).length > quota)
        refuse(`${quota} ${section.toLowerCase()}`);
    }
    return { ...expansion, json };
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    refuse('1 MB');
    return { file: stack.file, origins: new Map() };
  }
}

function namingOf(
  { contents, facts }: Setting,
  { stack, wires }: Draft,
  place: Place,
): Naming | undefined {
  if (!contents.manifest.appendName) return undefined;
  const parameters = knownParameters(stack.file, wires, facts);
  const { evaluate } = createEvaluator(stack.file, { place, parameters });
  return {
    environmentName: facts.get('environment.name') ?? 'example',
    textOf(expression) {
      const value = ifSound(() => evaluate(expression));
      return typeof value === 'string' ? value : undefined;
    },
  };
}
