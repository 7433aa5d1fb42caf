import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { getReconciliation } from '@/lib/server/services/reconciling/get';
import { reconcile } from '@/lib/server/services/reconciling/reconcile';

export const GET = route(endpoints.getReconciliation, getReconciliation);

export const POST = route(endpoints.reconcile, reconcile);
