import { fieldsOf } from '@/lib/domain/blueprint/fields';
import type { BlueprintContents } from '@/lib/domain/blueprint/files';
import { atKey, atValue, spelt, type Remark } from '@/lib/domain/blueprint/manifest-finding';
import type { Finding } from '@/lib/domain/finding';
import { likeliestName } from '@/lib/domain/spelling';
import type { TemplatePath } from '@/lib/domain/template/types';
import type { StackDeclaration } from './declarations';
import type { Facts } from './pieces';
import type { GroupSettings } from './manifest-keys';

const MAX_LISTED = 10;

/** Resources that are repeated together. */
export interface Group {
  /** The first is the one that it is named after. */
  members: string[];
  copies: number;
  each: NonNullable<GroupSettings['each']>;
  at: TemplatePath;
  /** The input that says how many there are. */
  input: string | undefined;
}

export interface Copy {
  group: Group;
  index: number;
}

export function copiesOf(group: Group): Copy[] {
  return Array.from({ length: group.copies }, (_, before) => ({ group, index: before + 1 }));
}

/** What a blueprint is composed from, and the findings that come of it. */
export class Setting {
  readonly groups = new Map<StackDeclaration, Group[]>();
  readonly secretInputs: ReadonlySet<string>;
  /** By attribute, a place where a script asks for it. Only AWS's validator knows if there is one. */
  readonly attributeUses = new Map<string, (remark: Remark) => Finding>();
  private readonly reported = new Map<string, Finding>();

  constructor(
    readonly contents: BlueprintContents,
    /** They hold no secret. */
    readonly facts: Facts,
  ) {
    const inputs = fieldsOf(contents);
    this.secretInputs = new Set(inputs.filter(({ secret }) => secret).map(({ name }) => name));
  }

  get findings(): Finding[] {
    return [...this.reported.values()];
  }

  /** What every copy would say is said once. */
  report(finding: Finding): void {
    const { code, file, line, column, input } = finding;
    const place = [code, file, line, column, input].join('\n');
    if (!this.reported.has(place)) this.reported.set(place, finding);
  }

  atKey(at: TemplatePath, remark: Remark): void {
    const file = this.contents.manifestFile;
    if (file) this.report(atKey(file, at, remark));
  }

  atValue(at: TemplatePath, remark: Remark, part?: string): void {
    const file = this.contents.manifestFile;
    if (file) this.report(atValue(file, at, remark, part));
  }

  /** The group that repeats a resource, or that has a value for each copy under this name. */
  groupOf(stack: StackDeclaration, name: string): Group | undefined {
    return this.groups
      .get(stack)
      ?.find(({ members, each }) => members.includes(name) || Object.hasOwn(each, name));
  }
}

/** Says that there is no such name, with the likely one or else those that there are. */
export function noSuch(lack: string, name: string, names: readonly string[]) {
  const meant = likeliestName(name, names);
  const few = names.length > 0 && names.length <= MAX_LISTED;
  const advice = meant ? ` Did you mean ${meant}?` : few ? ` It has ${names.join(', ')}.` : '';
  return { message: `${lack} called ${name}.${advice}`, ...spelt(meant) };
}
