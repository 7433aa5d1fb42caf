import type { Environment } from '@/lib/domain/checks/model/environment';
import {
  countOf,
  footprintOf,
  UNRECORDED,
  type Footprint,
} from '@/lib/domain/guardrails/footprint';
import { SCARCE } from '@/lib/domain/guardrails/headroom';
import { entryOf } from '@/lib/domain/template/types';
import { TAG_PROPERTIES_JSON } from '@/lib/generated/spec/tag-properties';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';

const TAG_PROPERTIES = JSON.parse(TAG_PROPERTIES_JSON) as Record<string, string>;

export function measure(evaluated: Environment): Footprint {
  return footprintOf(evaluated, (type) => entryOf(TAG_PROPERTIES, type));
}

export async function storeFootprint(tx: Tx, revisionId: string, footprint: Footprint) {
  await tx.footprint.createMany({
    data: {
      revisionId,
      footprint,
      vpcs: countOf(footprint, SCARCE.vpcs.type),
      addresses: countOf(footprint, SCARCE.addresses.type),
    },
  });
}

export async function storedFootprint(tx: Tx, revisionId: string): Promise<Footprint> {
  const row = await tx.footprint.findUnique({ where: { revisionId } });
  return row ? jsonColumn(row, 'footprint') : UNRECORDED;
}
