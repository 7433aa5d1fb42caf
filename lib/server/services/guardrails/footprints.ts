import type { Environment } from '@/lib/domain/checks/model/environment';
import {
  countOf,
  footprintOf,
  UNRECORDED,
  type Footprint,
} from '@/lib/domain/guardrails/footprint';
import { SCARCE } from '@/lib/domain/guardrails/headroom';
import type { Tx } from '@/lib/server/db/client';
import { jsonColumn } from '@/lib/server/db/json-columns';
import { tagPropertyOf } from './resource-types';

export function measure(evaluated: Environment): Footprint {
  return footprintOf(evaluated, tagPropertyOf);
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
