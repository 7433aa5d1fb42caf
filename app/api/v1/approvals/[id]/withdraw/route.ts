import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { withdraw } from '@/lib/server/services/approvals/withdraw';

export const POST = route(endpoints.withdraw, (context, { params }) =>
  withdraw(context, params.id),
);
