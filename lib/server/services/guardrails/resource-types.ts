import { entryOf } from '@/lib/domain/template/types';
import { TAG_PROPERTIES_JSON } from '@/lib/generated/spec/tag-properties';

/** It has every type, with null for those that take no tags. */
const TAG_PROPERTIES = JSON.parse(TAG_PROPERTIES_JSON) as Record<string, string | null>;

export const RESOURCE_TYPES = Object.keys(TAG_PROPERTIES);

export function tagPropertyOf(type: string): string | undefined {
  return entryOf(TAG_PROPERTIES, type) ?? undefined;
}
