import { endpoints } from '@/lib/contracts/endpoints';
import { route } from '@/lib/server/http/route';
import { planBooking } from '@/lib/server/services/bookings/get-plan';

export const POST = route(endpoints.planBooking, (context, { params, body }) =>
  planBooking(context, params.slug, body),
);
