import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { listBudgets } from '@/lib/server/services/guardrails/budgets';

export const GET = route(endpoints.listBudgets, listBudgets);
