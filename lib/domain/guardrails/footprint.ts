import { nestedFileOf, TEMPLATE_PROPERTY } from '@/lib/domain/blueprint/nesting';
import { OutOfBudget } from '@/lib/domain/checks/model/budget';
import type { Environment } from '@/lib/domain/checks/model/environment';
import { sketchAt } from '@/lib/domain/checks/model/expression';
import type { Resource } from '@/lib/domain/checks/model/stack';
import { awsOnlyTransformsOf } from '@/lib/domain/template/transforms';
import { entryOf } from '@/lib/domain/template/types';
import { openText } from './open-text';
import { sizesOf, type Size } from './sizes';
import { sureTagsOf, type Tags } from './tags';

export type Part = {
  path: string;
  type: string;
  sizes?: Size[];
  /** Absent where the type takes no tags. */
  tags?: Tags;
};

/** Something that can make resources which the portal cannot see beforehand. */
export type Blind = {
  /** What a rule can trust it by. */
  name: string;
  description: string;
};

/** What guardrails judge of a launch. It holds no secret, and depends on no rule. */
export type Footprint = { parts: Part[]; blind: Blind[] };

/** The name of the property that holds a type's tags, by AWS's resource specification. */
export type TagPropertyOf = (type: string) => string | undefined;

/** These stand for the resources of templates that AWS keeps. */
const DEPLOYING_TYPE =
  /::MODULE$|^AWS::(CloudFormation::StackSet|ServiceCatalog::CloudFormationProvisionedProduct)$/;

export const UNRECORDED: Footprint = {
  parts: [],
  blind: [{ name: 'unrecorded', description: 'what it runs, which was never recorded' }],
};

export function footprintOf(environment: Environment, tagPropertyOf: TagPropertyOf): Footprint {
  try {
    const transforms = environment.stacks
      .filter(({ parent }) => parent?.guard.holds !== false)
      .flatMap(({ file }) => awsOnlyTransformsOf(file));
    const { resources } = environment;
    return {
      parts: resources.map((resource) => partOf(resource, tagPropertyOf)),
      blind: [
        ...[...new Set(transforms)].map((name) => ({ name, description: `the transform ${name}` })),
        ...resources.flatMap((resource) => blindnessOf(environment, resource) ?? []),
      ],
    };
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
    return {
      parts: [],
      blind: [{ name: 'too-large', description: 'templates that are this large' }],
    };
  }
}

function partOf(resource: Resource, tagPropertyOf: TagPropertyOf): Part {
  const sizes = sizesOf(resource);
  const tags = sureTagsOf(resource, tagPropertyOf);
  return {
    path: resource.label,
    type: resource.declaration.type,
    ...(sizes.length > 0 && { sizes }),
    ...(tags && { tags }),
  };
}

function blindnessOf({ contents, stacks }: Environment, resource: Resource): Blind | undefined {
  const { label, declaration, stack } = resource;
  const { type } = declaration;
  if (DEPLOYING_TYPE.test(type))
    return { name: type, description: `what ${label} (${type}) deploys` };
  const property = entryOf(TEMPLATE_PROPERTY, type);
  const isOpened =
    nestedFileOf(stack.file.path, declaration, contents.templates) &&
    stacks.some(({ parent }) => parent === resource);
  if (!property || isOpened) return undefined;
  // A signed URL's query is a secret.
  const [url] = openText(sketchAt(resource, `Properties.${property}`))?.split('?') ?? [];
  return {
    name: url ?? type,
    description: `the remote template of ${label}${url ? ` (${url})` : ''}`,
  };
}

export function countOf({ parts }: Footprint, type: string): number {
  return parts.filter((part) => part.type === type).length;
}
