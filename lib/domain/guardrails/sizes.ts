import {
  branchesOf,
  find,
  isActive,
  partsOf,
  sketchOf,
  type Expression,
} from '@/lib/domain/checks/model/expression';
import { inputsBehind, UNKNOWN, type Sketch } from '@/lib/domain/checks/model/sketch';
import type { Resource } from '@/lib/domain/checks/model/stack';
import { callOf } from '@/lib/domain/template/calls';
import { entryOf } from '@/lib/domain/template/types';
import { openText } from './open-text';

export type Size = {
  /** Null where only AWS can tell. */
  name: string | null;
  /** The input that chooses it. */
  input?: string;
};

/** AWS names these properties alike in all services, so a new service needs no entry. */
const SIZE_PROPERTY = /(Instance(Types?|Class)|NodeType|DedicatedMasterType|WarmType)$/;
const NO_SIZE = /^(Spot|Single)InstanceType$|^NetbiosNodeType$/;
/** These leave the choice to AWS. */
const OPEN_CHOICE = new Set(['InstanceRequirements', 'InstanceRequirementsWithMetadata']);
/** The keys under these are the author's own words. */
const FREE_FORM = /^(Variables|Parameters|Tags|Definition|Content|.*Document)$/;
const TEMPLATE_REFERENCE = /^LaunchTemplate(Id|Name)$|^LaunchConfigurationName$/;
const CUSTOM_TYPE = /^(Custom::|AWS::CloudFormation::)/;

/** What AWS takes where neither the resource nor its launch template names one. */
const UNSTATED: Record<string, string | null> = {
  'AWS::AutoScaling::AutoScalingGroup': null,
  'AWS::EC2::EC2Fleet': null,
  'AWS::EC2::Instance': 'm1.small',
  'AWS::EC2::SpotFleet': null,
  'AWS::EKS::Nodegroup': 't3.medium',
  'AWS::ElasticBeanstalk::Environment': null,
};

/** The instance sizes that a resource would run, in every branch that may be taken. */
export function sizesOf(resource: Resource): Size[] {
  const { type } = resource.declaration;
  if (CUSTOM_TYPE.test(type)) return [];
  const found = find(resource, 'Properties').flatMap(mentionsIn);
  const own = found.flatMap(({ size }) => size ?? []);
  const unstated = entryOf(UNSTATED, type);
  if (own.length > 0 || unstated === undefined) return own.map(sizeIn);

  const templates = found.flatMap(({ template }) => template ?? []);
  if (templates.length === 0) return [{ name: unstated }];
  // One of the launch's own templates is judged as the resource that it is.
  return templates.flatMap(({ resource: template }) => {
    if (!template || template === resource) return { name: null };
    return find(template, 'Properties')
      .flatMap(mentionsIn)
      .some(({ size }) => size)
      ? []
      : { name: unstated };
  });
}

type Mention = { size?: Sketch; template?: Sketch };

function mentionsIn(whole: Expression): Mention[] {
  if (callOf(whole.value)) return [];
  const parent = String(whole.at.at(-1));
  return partsOf(whole).flatMap((part) => {
    const key = String(part.at.at(-1));
    return branchesOf(part)
      .filter(isActive)
      .flatMap((branch): Mention[] => {
        // Among a search domain's options it names a node's role.
        const isRole = key === 'NodeType' && whole.at.includes('NodeOptions');
        if (SIZE_PROPERTY.test(key) && !NO_SIZE.test(key) && !isRole)
          return itemsOf(sketchOf(branch)).map((size) => ({ size }));
        if (OPEN_CHOICE.has(key)) return [{ size: UNKNOWN }];
        const namesTemplate =
          TEMPLATE_REFERENCE.test(key) || (parent === 'LaunchTemplate' && /^(Id|Name)$/.test(key));
        if (namesTemplate) return [{ template: sketchOf(branch) }];
        return FREE_FORM.test(key) ? [] : mentionsIn(branch);
      });
  });
}

function itemsOf(sketch: Sketch): Sketch[] {
  return sketch.items?.map((item) => ({ ...sketch, value: item.value })) ?? [sketch];
}

function sizeIn(sketch: Sketch): Size {
  const [input] = inputsBehind([sketch]);
  return { name: openText(sketch) ?? null, ...(input && { input }) };
}

/** `db.t4g.micro` is a `t4g.micro` too, so that one pattern covers all services. */
export function namesOfSize(name: string): string[] {
  return [name, name.replace(/^(db|cache|kafka|ml|mq|dms|dax)\.|\.(elastic)?search$/g, '')];
}
