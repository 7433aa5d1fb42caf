import type { Blueprint, BlueprintDetail } from '@/lib/contracts/blueprints';
import type { Draft } from '@/lib/contracts/drafts';

export function numberLabel({ version, published }: Blueprint): string {
  return published ? `${version}` : `${version} (unpublished)`;
}

export function launchLine(blueprint: BlueprintDetail): string {
  const { slug, status, suggestedName, version, currentVersion } = blueprint;
  if (status === 'archived')
    return `It is archived. To let people launch it, run: stacklease blueprint restore ${slug}`;
  const pinned = version === currentVersion ? '' : ` --version ${version}`;
  return `Launch it with: stacklease up ${suggestedName} --blueprint ${slug}${pinned}`;
}

export function newDraftLines({ slug }: Pick<Draft, 'slug'>): string[] {
  return [
    `Started the draft ${slug}.`,
    `Get its files with: stacklease blueprint draft pull ${slug}`,
    `Publish it with: stacklease blueprint draft publish ${slug}`,
  ];
}
