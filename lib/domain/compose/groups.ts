import { sumBy } from '@/lib/domain/collections';
import { MAX_SECTION_ENTRIES } from '@/lib/domain/template/limits';
import { entryOf, type TemplatePath } from '@/lib/domain/template/types';
import { groupSettingsOf, parameterNamesOf, type StackDeclaration } from './declarations';
import { inputsIn, knownText } from './pieces';
import { resolveValue } from './resolve/resolve';
import { copiesOf, noSuch, type Group, type Setting } from './setting';

/** Stands in for a count that is not known yet. Two show what copies would fight over. */
const SAMPLE_COPIES = 2;

/** A stack's counts, worked out. One that is at fault is reported, and has a single copy. */
export function groupsOf(setting: Setting, stack: StackDeclaration): Group[] {
  const written = stack.file.resources.map(({ logicalId }) => logicalId);
  const counted = new Set<string>();
  function isCountable(name: string, report: (message: string, more?: object) => void): boolean {
    if (counted.has(name)) report(`${name} is in two counts, and can be in only one.`);
    else if (written.includes(name)) return Boolean(counted.add(name));
    else {
      const { message, ...fix } = noSuch(`${stack.file.path} has no resource`, name, written);
      report(message, fix);
    }
    return false;
  }

  const code = 'manifest_mismatch';
  const groups = groupSettingsOf(stack.settings).flatMap(
    ([lead, { copies, each = {}, ...rest }]) => {
      const at = [...stack.at, 'count', lead];
      if (!isCountable(lead, (message, fix) => setting.atKey(at, { code, message, ...fix })))
        return [];
      const others = (rest.with ?? []).filter((name, index) =>
        isCountable(name, (message, fix) =>
          setting.atValue([...at, 'with', index], { code, message, ...fix }),
        ),
      );
      const isShort = typeof entryOf(stack.settings.count ?? {}, lead) === 'string';
      const number = numberOf(setting, lead, copies, isShort ? at : [...at, 'copies']);
      return { members: [lead, ...others], each, at, ...number };
    },
  );

  const fitting = withinQuota(setting, groups, written.length - counted.size);
  checkNames(
    setting,
    stack,
    fitting,
    written.filter((name) => !counted.has(name)),
  );
  return fitting;
}

function numberOf(setting: Setting, lead: string, written: string, at: TemplatePath) {
  const pieces = resolveValue(setting, written, at, { place: 'early' });
  const [input] = inputsIn(pieces);
  const text = knownText(pieces, setting.facts)?.trim();
  if (text === undefined) return { copies: SAMPLE_COPIES, input };
  if (/^\+?\d+(\.0*)?$/.test(text)) return { copies: Number(text), input };
  const message = `The count of ${lead} must be a whole number from 0.`;
  setting.atValue(at, { code: 'manifest_count', message, input });
  return { copies: 1, input };
}

function withinQuota(setting: Setting, groups: Group[], uncounted: number): Group[] {
  const sizeOf = ({ copies, members }: Group) => copies * members.length;
  const total = uncounted + sumBy(groups, sizeOf);
  const quota = MAX_SECTION_ENTRIES.Resources;
  const [largest] = groups.toSorted((one, other) => sizeOf(other) - sizeOf(one));
  if (!largest || (total > 0 && total <= quota)) return groups;

  const { members, copies, at, input } = largest;
  const most = Math.max(0, copies - Math.ceil((total - quota) / members.length));
  setting.atKey(at, {
    code: 'manifest_count',
    input,
    ...(total === 0
      ? {
          message: `Without any ${members[0]} the stack would be empty, which CloudFormation refuses.`,
        }
      : {
          message: `${copies.toLocaleString('en')} copies of ${members[0]} make ${total.toLocaleString('en')} resources, and CloudFormation allows ${quota} in a stack.`,
          suggestion: `Ask for at most ${most}`,
        }),
  });
  return groups.map((group) => ({ ...group, copies: 1 }));
}

function checkNames(
  setting: Setting,
  stack: StackDeclaration,
  groups: Group[],
  uncounted: string[],
) {
  const taken = new Set([...uncounted, ...parameterNamesOf(stack.file)]);
  const byCopy = new Set(stack.file.resources.map(({ logicalId }) => logicalId));
  for (const group of groups) {
    for (const id of copiesOf(group).flatMap(({ index }) =>
      group.members.map((each) => each + index),
    )) {
      if (taken.has(id)) {
        const message = `A copy would be called ${id}, and something else in ${stack.file.path} is too.`;
        setting.atKey(group.at, {
          code: 'manifest_count',
          message,
          suggestion: 'Rename one of them',
        });
      }
      taken.add(id);
    }
    for (const name of Object.keys(group.each)) {
      if (byCopy.has(name)) {
        const message = `${name} is also the name of a resource, or of another count's value.`;
        setting.atKey([...group.at, 'each', name], { code: 'manifest_count', message });
      }
      byCopy.add(name);
    }
  }
}
