import type { Prisma } from '@/lib/generated/prisma/client';
import type { Tx } from './client';

/**
 * Runs SQL that is made of fragments. The client is the launcher's, and would take those from a
 * route's copy of Prisma for values. The values are still sent apart from the text.
 */
export function queryComposed<Rows>(tx: Tx, { text, values }: Prisma.Sql): Promise<Rows> {
  return tx.$queryRawUnsafe<Rows>(text, ...values);
}
