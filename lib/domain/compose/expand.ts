import type { TemplateFile } from '@/lib/domain/blueprint/files';
import { nestingsOf } from '@/lib/domain/blueprint/nesting';
import { KEY_OUTPUT, KEY_STACK } from '@/lib/domain/hosts/key-pair';
import { MAX_TEMPLATE_BYTES } from '@/lib/domain/template/limits';
import { markedList, markedMap, type Marked } from '@/lib/domain/template/marked';
import { parametersOf } from '@/lib/domain/template/parameters';
import { positionAt } from '@/lib/domain/template/position';
import { asList, asMap, type TemplateMap } from '@/lib/domain/template/types';
import { declarationOf } from '@/lib/domain/template/written-resources';
import { withNamesAppended, type Naming } from './append-name';
import { Copier, type Binding, type OpenUse } from './copies';
import { namesByCopy, sshHostsOf } from './declarations';
import type { Draft } from './draft';
import { changedAt, entriesOf, inPlaceOf, setAt } from './marks';
import { valueOfCopy } from './resolve/resolve';
import { copiesOf, type Copy, type Group, type Setting } from './setting';
import { userDataFor, userDataOf } from './user-data';

/** Lists are gone through twice, so this leaves room above the largest template. */
const MAX_WORK = 4 * MAX_TEMPLATE_BYTES;
const INTERFACE = 'AWS::CloudFormation::Interface';

export class TooLarge extends Error {}

/** What a copy was made from. */
export interface Origin {
  logicalId: string;
  group: Group;
}

export interface Expansion {
  /** Its marks point into the author's text, so whatever is found in it is found there. */
  file: TemplateFile;
  /** By the copies' logical ids. */
  origins: Map<string, Origin>;
}

/** A stack's template with its counts, scripts, key and names, or itself if it has none. Throws `TooLarge`. */
export function expand(setting: Setting, draft: Draft, naming: Naming | undefined): Expansion {
  const { stack } = draft;
  const { file } = stack;
  const scripts = userDataOf(setting, stack);
  const unkeyed = sshHostsOf(setting.contents.manifest, stack).filter((host) => !host.keyParameter);
  const origins = new Map<string, Origin>();
  const changes = [
    setting.groups.get(stack) ?? [],
    unkeyed,
    [...scripts],
    Object.keys(draft.addedOutputs),
  ];
  if (!naming && changes.every(({ length }) => length === 0)) return { file, origins };

  let work = 0;
  function spend(bytes: number): void {
    if ((work += bytes) > MAX_WORK) throw new TooLarge();
  }
  const copier = copierFor(setting, draft, spend);
  const settled = (node: Marked, copies: Copy[] = []) => {
    const binding: Binding = { copies, open: [] };
    const rewritten = copier.rewrite(node, binding);
    for (const use of binding.open) reportOpen(setting, file, use);
    return rewritten;
  };

  function resourceFor(id: string, written: Marked, copy?: Copy): Marked {
    const copies = copy ? [copy] : [];
    const entries = entriesOf(settled(written, copies));
    if (entries.size === 0) return written;
    const dependsOn = entries.get('DependsOn');
    if (dependsOn) entries.set('DependsOn', copier.dependsOn(dependsOn, copies));
    if (asList(entries.get('DependsOn')?.value).length === 0) entries.delete('DependsOn');
    let resource = markedMap(entries, written.mark);

    const { path, script } = scripts.get(id) ?? {};
    if (path && script) {
      spend(script.body.length);
      const scope = { place: 'script', stack, resource: id, copy } as const;
      resource = setAt(resource, path, userDataFor(setting, draft, script, scope));
    }
    if (unkeyed.some(({ logicalId }) => logicalId === id)) {
      const name = draft.expressionOf({ stack: KEY_STACK, output: KEY_OUTPUT });
      resource = setAt(resource, ['Properties', 'KeyName'], name);
    }
    return naming ? withNamesAppended(resource, naming) : resource;
  }

  function resourcesOf(section: Marked): Marked {
    const resources = [...entriesOf(section)].flatMap(([id, written]): [string, Marked][] => {
      const group = setting.groupOf(stack, id);
      if (id.startsWith('Fn::')) return [[id, written]];
      if (!group?.members.includes(id)) return [[id, resourceFor(id, written)]];
      return copiesOf(group).map((copy) => {
        origins.set(id + copy.index, { logicalId: id, group });
        return [id + copy.index, resourceFor(id, written, copy)];
      });
    });
    return markedMap(new Map(resources), section.mark);
  }

  function outputOf(written: Marked): Marked {
    const entries = [...entriesOf(written)].map(([key, entry]): [string, Marked] => {
      if (key !== 'Value') return [key, settled(entry)];
      const { items, group } = copier.repeat(entry, []);
      return [key, group ? listed(entry, items) : (items[0] ?? entry)];
    });
    return entries.length > 0 ? markedMap(new Map(entries), written.mark) : written;
  }

  const sections = entriesOf({ value: file.root, mark: file.marks });
  for (const [name, section] of sections) {
    if (name === 'Resources') sections.set(name, resourcesOf(section));
    else if (name === 'Outputs') sections.set(name, mapped(section, outputOf));
    else if (['Conditions', 'Rules', 'Globals'].includes(name))
      sections.set(name, settled(section));
  }
  return { file: fileOf(file, withAdditions(markedMap(sections, file.marks), draft)), origins };
}

function copierFor(setting: Setting, draft: Draft, spend: (bytes: number) => void): Copier {
  const { stack } = draft;
  const lists = parametersOf(stack.file).flatMap(({ name, list }) => (list ? name : []));
  return new Copier({
    spend,
    groupOf: (name) => setting.groupOf(stack, name),
    valueOf(name, copy) {
      const value = draft.joined(valueOfCopy(setting, stack, name, copy));
      spend(JSON.stringify(value).length);
      return lists.includes(name) ? { 'Fn::Split': [',', value] } : value;
    },
    outOfRange({ mark, value }, { members: [lead], copies, input }) {
      setting.report({
        severity: 'error',
        code: 'manifest_count',
        message: `Fn::Select asks for item ${JSON.stringify(value)}, counted from 0, and the count of ${lead} is ${copies}.`,
        file: stack.file.path,
        ...positionAt(stack.file, mark.start),
        input,
      });
    },
  });
}

function reportOpen(setting: Setting, file: TemplateFile, { name, group, node }: OpenUse) {
  const [lead] = group.members;
  setting.report({
    severity: 'error',
    file: file.path,
    ...positionAt(file, node.mark.start),
    code: 'manifest_copy',
    message: `${name} ${group.members.includes(name) ? 'has a count' : `differs by copy of ${lead}`}, and this does not say which copy it means.`,
    suggestion: `Pick one with !Select [0, [...]], put it in a list, or repeat this "with" ${lead}`,
  });
}

function listed(written: Marked, items: Marked[]): Marked {
  if (items.length < 2) return items[0] ?? inPlaceOf(written, '');
  const list = markedList([inPlaceOf(written, ','), markedList(items, written.mark)], written.mark);
  return markedMap(new Map([['Fn::Join', list]]), written.mark);
}

function mapped(section: Marked, change: (entry: Marked) => Marked): Marked {
  const entries = [...entriesOf(section)].map(([name, entry]) => [name, change(entry)] as const);
  return markedMap(new Map(entries), section.mark);
}

function withAdditions(root: Marked, { stack, addedParameters, addedOutputs }: Draft): Marked {
  const replaced = namesByCopy(stack.settings);
  const change = (section: string, added: TemplateMap, removed: string[]) => (whole: Marked) => {
    const changed = changedAt(whole, [section], (old) => {
      const entries = entriesOf(old);
      for (const name of removed) entries.delete(name);
      for (const [name, value] of Object.entries(added)) entries.set(name, inPlaceOf(old, value));
      return markedMap(entries, old.mark);
    });
    const sections = entriesOf(changed);
    if (Object.keys(asMap(sections.get(section)?.value)).length === 0) sections.delete(section);
    return markedMap(sections, whole.mark);
  };
  return [
    change('Parameters', addedParameters, replaced),
    change('Outputs', addedOutputs, []),
    // It would name parameters that are gone.
    change('Metadata', {}, replaced.length > 0 ? [INTERFACE] : []),
  ].reduce((whole, step) => step(whole), root);
}

function fileOf(written: TemplateFile, { value, mark }: Marked): TemplateFile {
  const root = asMap(value);
  const resources = Object.entries(asMap(root.Resources)).flatMap(
    ([id, body]) => declarationOf(id, asMap(body), ['Resources', id]) ?? [],
  );
  const template = { ...written, root, marks: mark, resources };
  return { ...template, nestings: nestingsOf(written.path, template) };
}
